// Measurements in Prometheus's text format, version 0.0.4.
#pragma once

#include <jansson.h>
#include <stdio.h>

#define MEDIA_PROMETHEUS "text/plain; version=0.0.4; charset=utf-8"

// `worlds` is a list from `hub_measure_worlds`. `server` is from `hub_measure`, with the
// transport's own figures; NULL leaves those out.
void prometheus_write(const json_t *worlds, const json_t *server, FILE *out);
