/* SPDX-License-Identifier: MIT */
#ifndef RETIREMENT_H
#define RETIREMENT_H

/*
 * Lets the rig's job meet @fault, after which the device does not reset, and
 * checks all that has to follow from that.
 */
void assert_retired_by(const char *fault);

/* Closes everything. The two pages of the rig's job have to stay allocated. */
void assert_rig_is_never_freed(void);

#endif /* RETIREMENT_H */
