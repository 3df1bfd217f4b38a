/* The libretro host without a window: records, seeks, verifies, and saves any frame as a PNG. */
#ifndef LIBRETRO_VERIFY_H
#define LIBRETRO_VERIFY_H

int verify_main(int argc, char **argv);

#endif
