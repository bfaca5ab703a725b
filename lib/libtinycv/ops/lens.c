// SPDX-License-Identifier: MIT
#include <stdio.h>

#include "../argument.h"
#include "lens.h"

enum {
	FX,
	FY,
	CX,
	CY
};

enum {
	K1,
	K2,
	P1,
	P2,
	K3,
	K4,
	K5,
	K6
};

#define FISHEYE_NUMBERS 4

/* A real camera's axis is within this share of a side, or this many pixels, of its centre. */
#define OFF_CENTRE 0.15
#define OFF_CENTRE_PIXELS 64

#define FOLD_STEPS 4096

#define NEWTON_STEPS 32
/* A search that is turned back this often is for a place beyond the limit. */
#define NEWTON_SETBACKS 4
/* In pixels: the step of a derivative, and the error that is accepted. */
#define NUDGE (1.0 / BIT(10))
#define TOLERANCE (1.0 / BIT(10))

/* Knots lie at most this many pixels apart, and this share of the radius searched. */
#define KNOT_PIXELS 8
#define KNOT_SHARE (1.0 / 32)

#define LENS_FAULT(reason, name, ...) \
	TCVL_FAULT(reason, .member = "lens." name, .option = name, __VA_ARGS__)

int tcvl_check_lens(const struct tinycv_lens *lens)
{
	struct drm_tinycv_refusal why;
	int err = tcvl_need(lens, "lens");

	if (err)
		return err;

	if (tcv_check_enum(&why, "lens.model", lens->model,
			   TINYCV_LENS_FISHEYE) ||
	    tcv_check_zero(&why, "lens.reserved", lens->reserved,
			   sizeof(lens->reserved)))
		return tcvl_explain(tcv_errno(&why), &why);
	if (!tcvl_all_finite(lens->camera, ARRAY_SIZE(lens->camera)))
		return tcvl_refuse(LENS_FAULT(INVALID, "camera"),
				   "is not finite");
	if (lens->camera[FX] <= 0 || lens->camera[FY] <= 0)
		return tcvl_refuse(LENS_FAULT(TOO_SMALL, "camera"),
				   "needs a positive fx and fy, in pixels");
	if (!tcvl_all_finite(lens->distortion, ARRAY_SIZE(lens->distortion)))
		return tcvl_refuse(LENS_FAULT(INVALID, "distortion"),
				   "is not finite");

	for (size_t i = FISHEYE_NUMBERS; i < ARRAY_SIZE(lens->distortion); i++)
		if (lens->model == TINYCV_LENS_FISHEYE &&
		    lens->distortion[i] != 0)
			return tcvl_refuse(LENS_FAULT(CONFLICT, "distortion",
						      .limit = "fisheye"),
					   "of a {fisheye} is k1,k2,k3,k4");
	return 0;
}

/* 1 or -1 if the axis is well after or before the middle of a side; else 0. */
static int lean(double axis, u32 side)
{
	double offset = axis - side / 2.0;

	if (fabs(offset) <= fmax(OFF_CENTRE * side, OFF_CENTRE_PIXELS))
		return 0;
	return offset > 0 ? 1 : -1;
}

/*
 * At another size, the axis moves off the centre the same way on both sides. In a
 * frame that was turned, it is where the centre was.
 */
static bool seems_resized(const double *camera, u32 width, u32 height)
{
	int x = lean(camera[CX], width), y = lean(camera[CY], height);

	return camera[CX] > width || camera[CY] > height || x * y > 0 ||
	       ((x || y) && !lean(camera[CX], height) &&
		!lean(camera[CY], width));
}

static int refuse_off_centre(u32 width, u32 height)
{
	return tcvl_refuse(LENS_FAULT(MISMATCH, "camera"),
			   "has cx,cy far from the centre of %ux%u: %s%s",
			   width, height, "scale it to that size, ",
			   "or confirm it with {camera-size}");
}

int tcvl_check_lens_for(const struct tinycv_lens *lens, u32 width, u32 height)
{
	char stated[24], size[24];
	int err = tcvl_check_lens(lens);

	if (err || (lens->width == width && lens->height == height))
		return err;

	if (!lens->width && !lens->height) {
		if (!seems_resized(lens->camera, width, height))
			return 0;
		return refuse_off_centre(width, height);
	}

	snprintf(stated, sizeof(stated), "%ux%u", lens->width, lens->height);
	snprintf(size, sizeof(size), "%ux%u", width, height);
	return tcvl_refuse(TCVL_FAULT(MISMATCH, .option = "camera-size",
				      .value = stated, .limit = size),
			   "is $, but the frame is %s: scale {camera} to it",
			   size);
}

/* By how much a lens stretches a radius, given its square. */
static double stretch(const struct tinycv_lens *lens, double r2)
{
	const double *k = lens->distortion;
	double radius, angle, a2;

	if (lens->model == TINYCV_LENS_STANDARD)
		return (1 + ((k[K3] * r2 + k[K2]) * r2 + k[K1]) * r2) /
		       (1 + ((k[K6] * r2 + k[K5]) * r2 + k[K4]) * r2);
	if (r2 == 0)
		return 1;

	radius = sqrt(r2);
	angle = atan(radius);
	a2 = angle * angle;
	return angle *
	       (1 + (((k[3] * a2 + k[2]) * a2 + k[1]) * a2 + k[0]) * a2) /
	       radius;
}

static struct tcvl_xy normalised(const double *camera, struct tcvl_xy at)
{
	return (struct tcvl_xy){ (at.x - camera[CX]) / camera[FX],
				 (at.y - camera[CY]) / camera[FY] };
}

struct tcvl_xy tcvl_distort(const struct tinycv_lens *lens, struct tcvl_xy at)
{
	const double *camera = lens->camera, *k = lens->distortion;
	struct tcvl_xy in = normalised(camera, at);
	double r2 = in.x * in.x + in.y * in.y, factor = stretch(lens, r2);
	struct tcvl_xy out = { in.x * factor, in.y * factor };

	if (lens->model == TINYCV_LENS_STANDARD) {
		double both = 2 * in.x * in.y;

		out.x += k[P1] * both + k[P2] * (r2 + 2 * in.x * in.x);
		out.y += k[P1] * (r2 + 2 * in.y * in.y) + k[P2] * both;
	}
	return (struct tcvl_xy){ camera[FX] * out.x + camera[CX],
				 camera[FY] * out.y + camera[CY] };
}

double tcvl_radius(const struct tinycv_lens *lens, struct tcvl_xy at)
{
	struct tcvl_xy in = normalised(lens->camera, at);

	return sqrt(in.x * in.x + in.y * in.y);
}

/* Steps are even in q of r = q / (1 - q), so they are fine wherever pictures lie. */
double tcvl_fold_radius(const struct tinycv_lens *lens, double most)
{
	double radius = 0, reached = 0;

	for (int i = 1; i < FOLD_STEPS && radius < most; i++) {
		double next = (double)i / (FOLD_STEPS - i);
		double bent = next * stretch(lens, next * next);

		if (!(bent > reached))
			break;
		radius = next;
		reached = bent;
	}
	return fmin(radius, most);
}

static struct tcvl_xy minus(struct tcvl_xy a, struct tcvl_xy b)
{
	return (struct tcvl_xy){ a.x - b.x, a.y - b.y };
}

/* Newton's step from @from, which lands at @landed, @error away from its aim. */
static struct tcvl_xy newton_step(const struct tinycv_lens *lens,
				  struct tcvl_xy from, struct tcvl_xy landed,
				  struct tcvl_xy error)
{
	const struct tcvl_xy right = { from.x + NUDGE, from.y };
	const struct tcvl_xy below = { from.x, from.y + NUDGE };
	struct tcvl_xy dx = minus(tcvl_distort(lens, right), landed);
	struct tcvl_xy dy = minus(tcvl_distort(lens, below), landed);
	double scale = NUDGE / (dx.x * dy.y - dx.y * dy.x);

	return (struct tcvl_xy){ (error.x * dy.y - error.y * dy.x) * scale,
				 (error.y * dx.x - error.x * dx.y) * scale };
}

/* With NaN for @guess, it starts from the axis. */
static struct tcvl_xy search(const struct tinycv_lens *lens, double limit,
			     struct tcvl_xy at, struct tcvl_xy guess)
{
	const struct tcvl_xy axis = { lens->camera[CX], lens->camera[CY] };
	int setbacks = 0;

	if (isnan(guess.x))
		guess = axis;
	for (int i = 0; i < NEWTON_STEPS && setbacks < NEWTON_SETBACKS; i++) {
		struct tcvl_xy landed = tcvl_distort(lens, guess);
		struct tcvl_xy error = minus(landed, at), next;
		double radius, share;

		if (fabs(error.x) < TOLERANCE && fabs(error.y) < TOLERANCE)
			return guess;

		next = minus(guess, newton_step(lens, guess, landed, error));
		radius = tcvl_radius(lens, next);
		if (radius > limit) {
			/* Go only halfway to the limit, in that direction. */
			share = (tcvl_radius(lens, guess) + limit) / 2 / radius;
			next.x = axis.x + (next.x - axis.x) * share;
			next.y = axis.y + (next.y - axis.y) * share;
			setbacks++;
		}
		guess = next;
	}
	return (struct tcvl_xy){ NAN, NAN };
}

/* The parabola through three even knots, @share of the way from the second on. */
static struct tcvl_xy between(const struct tcvl_xy *knots, double share)
{
	struct tcvl_xy slope = minus(knots[2], knots[1]);
	struct tcvl_xy bend = minus(slope, minus(knots[1], knots[0]));
	double sag = share * (share - 1) / 2;

	return (struct tcvl_xy){ knots[1].x + share * slope.x + sag * bend.x,
				 knots[1].y + share * slope.y + sag * bend.y };
}

/*
 * Only some pixels, the knots, take a whole search. They give guesses for the
 * others that seldom need a step. Between two that fail, nothing is searched for.
 */
void tcvl_undistort_row(const struct tinycv_lens *lens, double limit,
			struct tcvl_xy first, struct tcvl_xy *out, u32 count)
{
	const double radius = fmin(limit, 1) * lens->camera[FX];
	const u32 gap = fmax(fmin(radius * KNOT_SHARE, KNOT_PIXELS), 1);
	const struct tcvl_xy none = { NAN, NAN };
	struct tcvl_xy knots[] = { none, none,
				   search(lens, limit, first, none) };

	for (u32 x = 0; x < count; x += gap) {
		struct tcvl_xy at = { first.x + x + gap, first.y };

		knots[0] = knots[1];
		knots[1] = knots[2];
		knots[2] = search(lens, limit, at, knots[1]);
		out[x] = knots[1];

		for (u32 i = 1; i < min(gap, count - x); i++) {
			struct tcvl_xy guess = between(knots, (double)i / gap);

			if (isnan(guess.x))
				guess = out[x + i - 1];
			if (isnan(guess.x))
				guess = knots[2];
			at.x = first.x + x + i;
			out[x + i] = isnan(guess.x) ?
					     none :
					     search(lens, limit, at, guess);
		}
	}
}
