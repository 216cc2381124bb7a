// The solver of liquids. shaders/liquid has the method.
#pragma once

extern const struct solver_type liquid_solver;
