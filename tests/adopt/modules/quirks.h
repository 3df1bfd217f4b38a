/* A module that hands out the functions which it imports, so that a test can call them. */
#ifndef TESTS_ADOPT_QUIRKS_H
#define TESTS_ADOPT_QUIRKS_H

#include <pthread.h>
#include <stdio.h>
#include <sys/types.h>
#include <time.h>

typedef struct imports {
    void *(*malloc)(size_t);
    void *(*calloc)(size_t, size_t);
    void *(*realloc)(void *, size_t);
    void *(*reallocarray)(void *, size_t, size_t);
    void (*free)(void *);
    void *(*aligned_alloc)(size_t, size_t);
    int (*posix_memalign)(void **, size_t, size_t);
    char *(*strndup)(const char *, size_t);
    int (*asprintf)(char **, const char *, ...);
    ssize_t (*getline)(char **, size_t *, FILE *);
    ssize_t (*getdelim)(char **, size_t *, int, FILE *);
    void *(*mmap)(void *, size_t, int, int, int, off_t);
    void *(*mremap)(void *, size_t, size_t, int, ...);
    int (*munmap)(void *, size_t);
    int (*rand)(void);
    time_t (*time)(time_t *);
    int (*pthread_create)(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);
} imports;

#endif
