// Where an object is, and how it moves by itself.
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

#include "sim/scene/mesh.h"
#include "sim/scene/picture.h"

enum {
    SHAPE_MAX_POINTS = 256
};

typedef enum shape_type {
    SHAPE_NONE,
    SHAPE_POINT,
    SHAPE_CIRCLE, // Or a sphere.
    SHAPE_BOX,
    SHAPE_LINE,
    SHAPE_POLYGON,
    SHAPE_IMAGE,
    SHAPE_MESH,
} shape_type;

typedef struct shape {
    shape_type type;
    // As it was drawn: the middle of the box around it. An image's box is the world.
    double center[3];
    double half_size[3];  // Of that box. Zero for a circle, and without the width for a line.
    double radius;        // Of a circle, or half the width of a line.
    const json_t *points; // Of a line or a polygon, as drawn. The scene owns them.
    picture *picture;     // Of an image. The scene holds it.
    bool is_inverted;
    const mesh *mesh; // The scene holds it. It is drawn at its vertices times `scale`.
    double scale;
    uint64_t digest; // Of the points, of the pixels and the inversion, or of the scaled mesh.

    // As it is placed: it is turned about its centre, which is then put here.
    double position[3];
    double rotation[3]; // Its axis, times its angle. In 2D the axis is z.
} shape;

typedef enum course {
    COURSE_NONE,
    COURSE_PATH,  // The centre goes round the closed path through the points, at a steady speed.
    COURSE_ORBIT, // The centre goes anticlockwise round `center`, without turning the shape.
} course;

typedef struct motion {
    course course;
    const json_t *path; // The scene owns it.
    double center[3];
    double axis[3]; // Of an orbit. Not zero, but of any length.
    double period;  // Not zero. A negative one goes the other way round.
    double spin[3]; // Radians a second about each axis, with any course or none.
} motion;

// How far from its centre any part of it lies, at most.
double shape_reach(const shape *s);
// The length of the strokes through a list of points.
double points_length(const json_t *points, bool is_closed);
// How fast the motion carries any part of the shape, at most.
double motion_top_speed(const motion *m, const shape *s);
