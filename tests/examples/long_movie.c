/* usage: long-movie FILE. Saves a small file that stands for 100 GB of blank inputs. */
#include <tasline/tasline.h>

int main(int argc, char **argv) {
    tas_movie *movie = NULL;
    bool saved = argc == 2 &&
                 tas_movie_create(&(tas_movie_desc){.input_size = 1000}, &movie) == TAS_OK &&
                 tas_movie_insert(movie, 0, 100000000, NULL) == TAS_OK &&
                 tas_movie_save_file(movie, argv[1]) == TAS_OK;
    tas_movie_destroy(movie);
    return saved ? 0 : 1;
}
