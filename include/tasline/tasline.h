/** @file
 *  The whole of libtasline. */
#ifndef TASLINE_TASLINE_H
#define TASLINE_TASLINE_H

#include <tasline/base.h>
#include <tasline/heap.h>
#include <tasline/history.h>
#include <tasline/match.h>
#include <tasline/math.h>
#include <tasline/movie.h>
#include <tasline/state.h>
#include <tasline/step.h>
#include <tasline/timeline.h>

#endif
