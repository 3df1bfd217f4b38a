/* What the player needs of the file system. Paths are UTF-8. */
#ifndef PLAYER_DISK_H
#define PLAYER_DISK_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum {
    DISK_PATH_SIZE = 4096
};

typedef struct disk_path {
    char text[DISK_PATH_SIZE];
} disk_path;

/* Like snprintf. The path is empty if it would be too long. */
disk_path disk_format(const char *format, ...);
/* The same file by any route has the same full path. It need not exist yet. */
disk_path disk_full_path(const char *path);
/* The part after the last folder. */
const char *disk_name(const char *path);
bool disk_is_absolute(const char *path);

typedef struct disk_facts {
    bool exists, is_folder;
    int64_t changed; /* nanoseconds since 1970 */
} disk_facts;

disk_facts disk_look(const char *path);
/* Tells the name of each thing in a folder. */
void disk_list(const char *folder, void (*found)(void *user, const char *name), void *user);

FILE *disk_open(const char *path, const char *mode);
void disk_move(const char *from, const char *to);
void disk_delete(const char *path);

/* Makes the file if need be. The lock ends with its process, however that ends. */
bool disk_lock(const char *path, intptr_t *lock);
void disk_unlock(intptr_t lock);

#endif
