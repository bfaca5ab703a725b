// SPDX-License-Identifier: MIT
#include <float.h>

#include "matrix.h"

#define SIDE 3
#define NUMBERS (SIDE * SIDE)

/* A determinant this small beside its terms is only their rounding. */
#define NOISE (16 * DBL_EPSILON)

bool tcvl_all_finite(const double *numbers, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (!isfinite(numbers[i]))
			return false;
	return true;
}

struct tcvl_matrix tcvl_then(struct tcvl_matrix first,
			     struct tcvl_matrix second)
{
	struct tcvl_matrix product = {};

	for (int i = 0; i < NUMBERS; i++)
		for (int k = 0; k < SIDE; k++)
			product.m[i] += second.m[i - i % SIDE + k] *
					first.m[k * SIDE + i % SIDE];
	return product;
}

static double element(const double *m, int row, int column)
{
	return m[row % SIDE * SIDE + column % SIDE];
}

/* OpenCV's order of operations, since the last bit can move a position. */
bool tcvl_invert(struct tcvl_matrix *inverse, const struct tcvl_matrix *matrix)
{
	double m[NUMBERS], largest = 0, determinant = 0, terms = 0;
	int exponent;

	/* A power of two keeps the products in range, and changes no digit. */
	for (int i = 0; i < NUMBERS; i++)
		largest = fmax(largest, fabs(matrix->m[i]));
	frexp(largest, &exponent);
	for (int i = 0; i < NUMBERS; i++)
		m[i] = ldexp(matrix->m[i], -exponent);

	for (int i = 0; i < NUMBERS; i++) {
		int row = i % SIDE, column = i / SIDE;
		double plus = element(m, row + 1, column + 1) *
			      element(m, row + 2, column + 2);
		double minus = element(m, row + 1, column + 2) *
			       element(m, row + 2, column + 1);

		inverse->m[i] = plus - minus;
		if (row)
			continue;
		determinant += m[column] * inverse->m[i];
		terms += fabs(m[column]) * (fabs(plus) + fabs(minus));
	}

	for (int i = 0; i < NUMBERS; i++)
		inverse->m[i] =
			ldexp(inverse->m[i] * (1 / determinant), -exponent);
	return fabs(determinant) > NOISE * terms &&
	       tcvl_all_finite(inverse->m, NUMBERS);
}

static struct tcvl_matrix shift(double x, double y)
{
	return tcvl_upright(1, 1, x, y);
}

struct tcvl_matrix tcvl_for_points(struct tcvl_matrix warp)
{
	return tcvl_then(tcvl_then(shift(-0.5, -0.5), warp), shift(0.5, 0.5));
}

struct tcvl_matrix tcvl_for_pixels(struct tcvl_matrix points,
				   struct tinycv_rect content)
{
	return tcvl_then(tcvl_then(shift(content.x + 0.5, content.y + 0.5),
				   points),
			 shift(-0.5, -0.5));
}

/* The divisors at corners 1 and 3 are those that make corner 2 land in its place. */
struct tcvl_matrix tcvl_square_to(const struct tcvl_xy corners[4])
{
	const struct tcvl_xy *c = corners;
	struct tcvl_xy a = { c[1].x - c[2].x, c[1].y - c[2].y };
	struct tcvl_xy b = { c[3].x - c[2].x, c[3].y - c[2].y };
	struct tcvl_xy d = { c[0].x - c[2].x, c[0].y - c[2].y };
	double area = a.x * b.y - a.y * b.x;
	double right = (d.x * b.y - d.y * b.x) / area;
	double down = (a.x * d.y - a.y * d.x) / area;

	return (struct tcvl_matrix){ {
		right * c[1].x - c[0].x,
		down * c[3].x - c[0].x,
		c[0].x,
		right * c[1].y - c[0].y,
		down * c[3].y - c[0].y,
		c[0].y,
		right - 1,
		down - 1,
		1,
	} };
}
