#!/.vm/busybox sh
# shellcheck shell=dash disable=SC2154
# SPDX-License-Identifier: MIT
# A guest's first process. rootfs.py writes /.vm/settings, which sets the
# variables used here and defines mount_shares() and run_command().

[ $$ = 1 ] || exit 1
# If this script fails the kernel panics, and the host shows the log.
set -eu
PATH=/.vm/bin
/.vm/busybox --install -s /.vm/bin
# shellcheck source=/dev/null
. /.vm/settings

# shellcheck disable=SC2086
[ -z "$boot_modules" ] || modprobe -a $boot_modules
mount -t proc proc /proc
mount -t devtmpfs dev /dev
mkdir /dev/pts /dev/shm
mount -a -T /.vm/fstab
ln -s /proc/self/fd /dev/fd
ln -s fd/0 /dev/stdin
ln -s fd/1 /dev/stdout
ln -s fd/2 /dev/stderr
mount_shares

# When the host gives up, it types a line to learn where things are stuck.
(read -r _ </dev/console && for key in w l; do
	echo $key >/proc/sysrq-trigger
done) &

echo 7 >/proc/sys/kernel/printk
[ -z "$model_cache" ] || modprobe tinycv_mock
[ -z "$load_driver" ] || modprobe tinycv

# A virtio port opens only once, so the command gets pipes. The host knows
# that it has had all of a stream when the marker arrives.
until set -- /dev/vport*p3 && [ -e "$1" ]; do usleep 10000; done
port=${1%3}
mkfifo /.vm/0 /.vm/1 /.vm/2
cat "${port}1" >/.vm/0 &
{ cat /.vm/1; printf '\377%s' "$marker"; } >"${port}2" &
{ cat /.vm/2; printf '\377%s' "$marker"; } >"${port}3" &

group=/sys/fs/cgroup/command
mkdir $group
status=0
(echo 0 >$group/cgroup.procs && run_command) </.vm/0 >/.vm/1 2>/.vm/2 ||
	status=$?
# What the command left running would hold the pipes open.
echo 1 >$group/cgroup.kill
sync
taint=$(cat /proc/sys/kernel/tainted)
echo "<0>$marker status=$status taint=$taint" >/dev/kmsg
while :; do sleep 60; done
