/* The tool's readers, judged by the CSV that their movies give. */
#define _POSIX_C_SOURCE 200809L
#include "cli/csv_write.h"
#include "cli/import.h"
#include "support/support.h"

#include <zip.h>

#define BYTES(literal) ((span){literal, sizeof(literal) - 1})
#define PAD(n)                                                                                     \
#n " Up," #n " Down," #n " Left," #n " Right," #n " Start," #n " Select," #n " B," #n " A,"
#define ZAPPER "P2 Zapper X,P2 Zapper Y,P2 Fire,P2 Zapper Delay,P2 Zapper Hit,"

static notes said;

static char *csv_of(tas_movie *movie) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    REQUIRE_OK(csv_write(movie, &(notes){0}, out));
    fclose(out);
    return text;
}

/* `into` is null, or the movie that a CSV changes. */
static tas_movie *read_as(import_fn read, span file, const char *encoding, tas_movie *into) {
    said = (notes){0};
    REQUIRE(import_file(read, file, encoding, &said, &into) == TAS_OK, "%.*s: %s", SHOWN(file),
            tas_last_error());
    return into;
}

static void require_text(const char *text, const char *expected) {
    REQUIRE(text && strcmp(text, expected) == 0, "expected\n%s\nbut got\n%s", expected,
            text ? text : "none");
}

static void require_csv(tas_movie *movie, const char *expected) {
    char *text = csv_of(movie);
    require_text(text, expected);
    free(text);
}

static bool was_said(const char *words) {
    bool found = false;
    for (size_t i = 0; i < said.count; i++) {
        found |= strstr(said.lines[i], words) != NULL;
    }
    return found;
}

static void gives(import_fn read, span file, const char *expected) {
    tas_movie *movie = read_as(read, file, NULL, NULL);
    require_csv(movie, expected);
    tas_movie_destroy(movie);
}

static void refuses_as(import_fn read, span file, const char *encoding, const char *words) {
    tas_movie *movie = NULL;
    REQUIRE(import_file(read, file, encoding, &said, &movie) != TAS_OK, "took %.*s", SHOWN(file));
    REQUIRE(strstr(tas_last_error(), words), "\"%s\" lacks \"%s\"", tas_last_error(), words);
    tas_movie_destroy(movie);
}

static void refuses(import_fn read, span file, const char *words) {
    refuses_as(read, file, NULL, words);
}

typedef struct packed_member {
    const char *name;
    span text;
} packed_member;

/* The archive is valid until the next call. */
static span pack(const packed_member *members, size_t count) {
    static char bytes[1 << 16];
    zip_source_t *packed = zip_source_buffer_create(NULL, 0, 0, NULL);
    zip_source_keep(packed);
    zip_t *archive = zip_open_from_source(packed, ZIP_TRUNCATE, NULL);
    for (size_t i = 0; i < count; i++) {
        span text = members[i].text;
        zip_file_add(archive, members[i].name, zip_source_buffer(archive, text.at, text.size, 0),
                     0);
    }
    REQUIRE(zip_close(archive) == 0 && zip_source_open(packed) == 0, "cannot pack the members");
    size_t size = (size_t)zip_source_read(packed, bytes, sizeof bytes);
    zip_source_close(packed);
    zip_source_free(packed);
    return (span){bytes, size};
}

/* Reads an archive whose one member is `log`. */
static tas_status read_packed(import *to, span log) {
    return bk2_read(to, pack(&(packed_member){"run\\INPUT LOG.TXT", log}, 1));
}

Test(fm2, text_and_binary_logs_give_the_same_pads_zapper_and_commands) {
    const char *expected = "frame,Reset,Power,FDS Insert,Service Switch," PAD(P1) ZAPPER
        "marker\n0,1,0,1,1,1,0,0,1,1,0,0,1,10,20,1,2,258,\n";
    gives(
        fm2_read,
        BYTES("\xEF\xBB\xBFversion 3\r\nport0 1\r\nport1 2\r\n|69|R. UT..A|010 020 1 2 258||\r\n"),
        expected);
    gives(fm2_read,
          BYTES("version 3\nport0 1\nport1 2\nbinary 1\nlength "
                "1\n|\x45\x99\x0A\x14\1\2\2\1\0\0\0\0\0\0more"),
          expected);
}

Test(fm2, a_fourscore_has_four_pads) {
    gives(fm2_read, BYTES("version 3\nfourscore 1\n|2|........|.L......|.....S..|......B.||\n"),
          "frame,Reset,Power," PAD(P1) PAD(P2) PAD(P3)
              PAD(P4) "marker\n"
                      "0,0,1,0,0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,0,\n");
}

Test(fm2, bad_files_are_refused_with_the_cause) {
    refuses(fm2_read, BYTES("hello\n"), "not an .fm2");
    refuses(fm2_read, BYTES("version 4\n"), "version \"4\"");
    refuses(fm2_read, BYTES("version 3\nport0 1\n|0|........|||\n|0|..."),
            "line 4: the row is cut");
    refuses(fm2_read, BYTES("version 3\nport0 0\n|0|.......A|||\n"), "no device");
    refuses(fm2_read, BYTES("version 3\nport0 1\nbinary 1\n|\0\0\0"), "cut short");
    refuses(fm2_read, BYTES("version 3\nlength 2\n|0||||\n"), "cut short");
    refuses(fm2_read, BYTES("version 3\nlength 100000001\n"), "limit");
}

Test(fm2, subtitles_become_a_text_and_what_is_left_is_said) {
    tas_movie *movie = read_as(fm2_read,
                               BYTES("version 3\nsubtitle 1 Go\nsubtitle 90 Boss | two\nlength 1\n"
                                     "|0|||| lag\n\3\0\0\0MARKERS\0"),
                               NULL, NULL);
    require_text(tas_movie_text(movie, "subtitles"), "1 Go\n90 Boss | two");
    cr_assert(was_said("remarks at the ends") && was_said("markers and bookmarks"));
    tas_movie_destroy(movie);
}

static void require_author(span file, const char *encoding, const char *author, const char *taken) {
    tas_movie *movie = read_as(fm2_read, file, encoding, NULL);
    require_text(tas_movie_text(movie, "author"), author);
    cr_assert(taken ? said.read_as && strstr(said.read_as, taken) : !said.read_as);
    tas_movie_destroy(movie);
}

Test(fm2, text_is_read_in_the_named_encoding_and_a_guess_is_said) {
    /* The second bytes of these two letters are a bar and a backslash. */
    span japanese = BYTES("version 3\ncomment author \x83\x7C\x83\x5C\nbinary 1\n|\x81");
    require_author(japanese, "CP932", "ポソ", NULL);
    require_author(japanese, NULL, "ƒ|ƒ\\", "Windows-1252");
    refuses_as(fm2_read, japanese, "UTF-8", "line 2: the text is not UTF-8");
    require_author(BYTES("version 3\ncomment\u00A0author\u00A0café\n"), NULL, "café", NULL);
    require_author(BYTES("version 3\ncomment author \x80\x81\0.\n"), NULL, "€\uFFFD\uFFFD.",
                   "1252");
    require_author(BYTES("version 3\ncomment author \xF4\x90\x80\x80"), NULL, "ô\uFFFD€€", "1252");
    require_author(BYTES("version 3\ncomment author \xF9\xE9"), "CP1255", "\u05E9\u05D9", NULL);
    require_author(BYTES("\xEF\xBB\xBFversion 3\ncomment author é\n"), "CP932", "é", NULL);
}

Test(bk2, a_projects_branches_markers_and_subtitles_carry_over) {
    char long_title[300];
    packed_member members[] = {
        {"Input Log.txt", BYTES("LogKey:#X|A|\r\n|    1,A|\r\n|    2,.|\r\n")},
        {"Markers.txt", BYTES("0\tPower on\r\n2\tNext\r\n\r\n")},
        {"Subtitles.txt", BYTES("subtitle 1 0 0 120 FFFFFFFF Go\r\n\r\n")},
        {"Branches/CoreData0.bin", BYTES("state")},
        {"Branches/InputLog0.txt", BYTES("|    1,A|\r\n|   -5,A|\r\n|    3,.|\r\n")},
        {"Branches/Markers0.txt", BYTES("1\tRisky\r\n\r\n")},
        {"Branches/UserText0.txt", BYTES("left way\r\n")},
        {"Branches\\InputLog1.txt", BYTES("|    9,.|\r\n")},
        {"Branches\\UserText1.txt", BYTES("left way\r\n")},
        {"Branches/InputLog2.txt", BYTES("|    1,.|\r\n|none|\r\n")},
        {"Branches/InputLog3.txt", BYTES("")},
        {"Branches/UserText3.txt", {memset(long_title, 'x', sizeof long_title), sizeof long_title}},
        {"Branches/Markers4.txt", BYTES("1\tAlone\r\n")},
    };
    tas_movie *movie = read_as(bk2_read, pack(members, TAS_COUNT(members)), NULL, NULL);
    cr_assert(was_said("dropped branch 3: Branches/InputLog2.txt: line 2") &&
              was_said("CoreData0"));
    cr_assert(was_said("title of branch 4") && was_said("branch 5: it has no input log"));
    require_text(tas_movie_text(movie, "subtitles"), "1 0 0 120 FFFFFFFF Go");
    require_text(tas_movie_marker(movie, 2), "Next");
    require_csv(movie, "frame,X,A,marker\n0,1,1,Power on\n1,2,0,\n");
    const char *branches[][2] = {
        {"left way", "frame,X,A,marker\n0,1,1,\n1,-5,1,Risky\n2,3,0,\n"},
        {"left way (2)", "frame,X,A,marker\n0,9,0,\n"},
        {"branch (4)", "frame,X,A,marker\n"},
    };
    for (size_t i = 0; i < TAS_COUNT(branches); i++) {
        require_text(tas_movie_branch_name(movie, i + 1), branches[i][0]);
        REQUIRE_OK(tas_movie_switch_branch(movie, branches[i][0]));
        require_csv(movie, branches[i][1]);
    }
    cr_assert_null(tas_movie_branch_name(movie, TAS_COUNT(branches) + 1));
    tas_movie_destroy(movie);
}

Test(notes, more_than_fit_are_not_lost_in_silence) {
    for (size_t i = 0; i <= TAS_COUNT(said.lines); i++) {
        cr_assert(!was_said("more than these"));
        add_note(&said, "dropped branch %zu", i);
    }
    cr_assert(was_said("more than these"));
}

Test(bk2, a_nes_movie_with_an_empty_logkey_gets_the_usual_names) {
    const char *cases[][3] = {
        {"Platform NES\nCore NesHawk\n", "LogKey:\n|P.|U......A||\n",
         "frame,Power,Reset," PAD(P1) "marker\n0,1,0,1,0,0,0,0,0,0,1,\n"},
        {"Core QuickNes\nPlatform NES\n", "|r.|........|.D......|\n",
         "frame,Reset,Power," PAD(P1) PAD(P2) "marker\n0,1,0,0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,\n"},
        {"Platform NES\n", "LogKey:\n|..E|\n",
         "frame,Button 1,Button 2,Button 3,marker\n0,0,0,1,\n"},
        {"Platform NES\n", "LogKey:#X|Y|\n|.Y|\n", "frame,X,Y,marker\n0,0,1,\n"},
        {"Platform SNES\n", "LogKey:\n|r.|\n", "frame,Button 1,Button 2,marker\n0,1,0,\n"},
    };
    for (size_t i = 0; i < TAS_COUNT(cases); i++) {
        packed_member members[] = {{"Input Log.txt", span_of(cases[i][1])},
                                   {"Header.txt", span_of(cases[i][0])}};
        gives(bk2_read, pack(members, 2), cases[i][2]);
    }
}

Test(bk2, axes_are_told_from_buttons_that_look_like_them) {
    gives(read_packed, BYTES("LogKey:#1|,|##X|Y|S|\n|1,||  -12,1234567, |\n|..||0,-1,.|\n"),
          "frame,1,\",\",X,Y,S,marker\n0,1,1,-12,1234567,1,\n1,0,0,0,-1,0,\n");
}

Test(bk2, twins_and_unnamed_controls_are_numbered) {
    gives(read_packed, BYTES("LogKey:#A|A|frame|\n|.Af|\n"),
          "frame,A,A (2),'frame,marker\n0,0,1,1,\n");
    gives(read_packed, BYTES("[Input]\r\nLogKey:\r\n|    7,\xE2\x86\x91|\r\n"),
          "frame,Axis 1,Button 2,marker\n0,7,1,\n");
}

Test(bk2, bad_files_and_bombs_are_refused_with_the_cause) {
    refuses(bk2_read, BYTES("PK\3\4"), "not a .bk2");
    refuses(read_packed, BYTES("LogKey:#X|\n|    1,|\n|9999999999,|\n"), "line 3: the axis \"X\"");
    refuses(read_packed, BYTES("LogKey:#A|\n|.|\n|.B|\n"), "line 3: the row has input beyond");
    static char bomb[3 << 20];
    refuses(read_packed, (span){bomb, sizeof bomb}, "limit of 1 MiB");
    refuses(read_packed, (span){memset(bomb, '\n', sizeof bomb), sizeof bomb}, "not rows");
}

Test(bk2, a_bomb_is_refused_by_its_declared_size) {
    static char zeros[17 << 20];
    packed_member members[] = {{"Input Log.txt", BYTES("LogKey:#A|\n|A|\n")},
                               {"Header.txt", {zeros, sizeof zeros}}};
    refuses(bk2_read, pack(members, 2), "unpacks to 17825792 bytes, over the limit of 16 MiB");
}

Test(csv, a_sheet_reads_the_same_however_it_was_saved) {
    const char *clean = "frame,a,x,marker\n0,1,1200,caf\xC3\xA9\n1,0,0.5,\n";
    const char *saved[] = {
        ("\xEF\xBB\xBFsep=;\r\nFrame;a;x;MARKER;;\r\n0;TRUE;1.200;caf\xC3\xA9;;\r\n;;;\r\n1;false;"
         "0,"
         "5\r\n"),
        "\"My run, frame by frame\nmarker\ta\tframe\tx\ncaf\xE9\t1,0\t0\t1 200\n\t\t1\t.5",
        " frame , a , x , marker\r0.0, 1.0 , \"1,200\" , caf\xC3\xA9 \r1,0,5e-1,\r",
        "frame,a,x,marker\n,1,1200,caf\xC3\xA9\n,0,0.5,\n",
    };
    for (size_t i = 0; i < TAS_COUNT(saved); i++) {
        gives(csv_read, span_of(saved[i]), clean);
    }
    gives(csv_read,
          BYTES("\xFF\xFE"
                "f\0r\0a\0m\0e\0\t\0\xE9\0\n\0"
                "0\0\t\0"
                "1\0"),
          "frame,\xC3\xA9,marker\n0,1,\n");
}

Test(csv, what_is_in_doubt_is_refused_with_line_and_cause) {
    const char *cases[][2] = {
        {"frame,a\n0,1\n2,1\n", "line 3: the frame is \"2\" where 1 is due"},
        {"frame,a\n0,1\n0,1\n", "line 3: the frame is \"0\""},
        {"frame,a\n0,1\n,1\n", "line 3: the frame is \"\""},
        {"0,1\nframe,a\n", "line 1: a row lies above"},
        {"frame,a,marker\n0,1,\"x\ny\"\n1,z,\n", "line 4: column \"a\": \"z\""},
        {"frame;a\n0;1.234\n", "fraction or thousands"},
        {"frame,a\n0,1.23457E+15\n", "lost digits"},
        {"frame,a\n0,18446744073709551616\n", "not a number"},
        {"frame,a\n0,-1\n1,18446744073709551615\n", "no one kind"},
        {"frame,a,b\n0,1\n", "line 2: the row is cut short"},
        {"frame,a\n0,1,1\n", "no name"},
        {"frame,a,a\n", "two columns"},
        {"frame,a,marker\n0,1,\"x\n", "never closed"},
        {"frame,a,marker\n0,1,\"x\" y\n1,1,\"z\"\n", "line 2: text follows a closing quote"},
    };
    for (size_t i = 0; i < TAS_COUNT(cases); i++) {
        refuses(csv_read, span_of(cases[i][0]), cases[i][1]);
    }
}

Test(csv, notes_never_become_formulas) {
    const char *text = "frame,'=,'marker,marker\n0,0,0,'=1+1\n1,0,0,'\n2,0,0,''@x\n3,0,0,'tis\n";
    gives(csv_read, span_of(text), text);
    gives(csv_read, BYTES("frame,a,marker\n0,0,-2+3\n"), "frame,a,marker\n0,0,'-2+3\n");
}

Test(csv, a_quote_within_a_plain_cell_is_text) {
    gives(csv_read, BYTES("frame,a,marker\n0,0,a \"b\" c\"\n1,0,\" d \"\n2,0,\"'e \"\n"),
          "frame,a,marker\n0,0,\"a \"\"b\"\" c\"\"\"\n1,0,' d '\n2,0,'e '\n");
}

Test(csv, only_text_of_a_safe_shape_goes_unguarded) {
    const char *notes_and_cells[][2] = {
        {"Boss", "Boss"},     {"été – it’s (hard)!", "été – it’s (hard)!"},
        {"ボス", "ボス"},     {"1e5", "'1e5"},
        {".5", "'.5"},        {"Mar 3", "'Mar 3"},
        {"$5", "'$5"},        {"(12)", "'(12)"},
        {"#N/A", "'#N/A"},    {"Mar ３", "'Mar ３"},
        {"＝A", "'＝A"},      {"Wahr", "'Wahr"},
        {"late ", "'late '"}, {"late '", "'late ''"},
        {"5 '", "'5 ''"},
    };
    for (size_t i = 0; i < TAS_COUNT(notes_and_cells); i++) {
        char text[100];
        snprintf(text, sizeof text, "frame,P1 A,[0],7,'007,'TRUE,marker\n0,0,0,0,0,0,%s\n",
                 notes_and_cells[i][1]);
        tas_movie *movie = read_as(csv_read, span_of(text), NULL, NULL);
        require_text(tas_movie_marker(movie, 0), notes_and_cells[i][0]);
        require_text(tas_movie_control(movie, 3)->name, "007");
        require_csv(movie, text);
        tas_movie_destroy(movie);
    }
}

/* Gives the markers, after the sheet has changed a movie of three frames and four markers. */
static void leaves_markers(const char *sheet, tas_frame length, const char *expected) {
    tas_movie *movie = read_as(csv_read, BYTES("frame,a,marker\n0,1,a\n1,1,\n2,1,b\n"), NULL, NULL);
    REQUIRE_OK(tas_movie_set_marker(movie, 3, "c"));
    REQUIRE_OK(tas_movie_set_marker(movie, 9, "d"));
    read_as(csv_read, span_of(sheet), NULL, movie);
    char found[100] = "";
    for (size_t i = 0; tas_movie_marker_frame(movie, i) != TAS_NO_FRAME; i++) {
        tas_frame frame = tas_movie_marker_frame(movie, i);
        sprintf(found + strlen(found), "%d%s ", (int)frame, tas_movie_marker(movie, frame));
    }
    require_text(found, expected);
    cr_assert_eq(tas_movie_length(movie), length);
    tas_movie_destroy(movie);
}

Test(csv, markers_that_a_sheet_could_not_show_keep_their_frames) {
    leaves_markers("frame,a\n0,0\n1,0\n2,0\n", 3, "0a 2b 3c 9d ");
    leaves_markers("frame,a\n0,0\n", 1, "0a 2b 3c 9d ");
    leaves_markers("frame,a\n,0\n,0\n,0\n,0\n,0\n", 5, "0a 2b 3c 9d ");
    leaves_markers("frame,a,marker\n0,1,a\n1,1,\n2,1,b\n", 3, "0a 2b 3c 9d ");
    leaves_markers("frame,a,marker\n0,1,\n1,1,b\n", 2, "1b 3c 9d ");
    leaves_markers("frame,a,marker\n,1,\n,1,\n,1,\n,1,\n", 4, "3c 9d ");
    cr_assert_eq(said.count, 0);
    leaves_markers("frame,a,marker\n,1,\n,1,\n,1,\n,1,e\n", 4, "3e 9d ");
    cr_assert(was_said("replaced the marker of frame 3"));
}

Test(csv, a_name_matches_in_another_case_only_if_one_control_has_it) {
    tas_movie *movie = read_as(csv_read, BYTES("frame,up,A,a\n"), NULL, NULL);
    require_csv(read_as(csv_read, BYTES("frame,a,UP\n0,1,1\n"), NULL, movie),
                "frame,up,A,a,marker\n0,1,0,1,\n");
    tas_movie_destroy(movie);
    movie = read_as(csv_read, BYTES("frame,Up,uP\n"), NULL, NULL);
    cr_assert_eq(import_file(csv_read, BYTES("frame,up\n"), NULL, &said, &movie),
                 TAS_ERROR_MISMATCH);
    tas_movie_destroy(movie);
}

typedef struct pad {
    int16_t axes[2];
    uint8_t trigger;
    bool left;
} pad;

typedef struct input {
    uint64_t big;
    int64_t signed_big;
    double wide;
    float narrow;
    float whole;
    pad pads[4];
} input;

static const tas_field pad_fields[] = {
    TAS_FIELD(pad, axes, TAS_I16), TAS_FIELD(pad, trigger, TAS_U8), TAS_FIELD(pad, left, TAS_BOOL)};
static const tas_field input_fields[] = {
    TAS_FIELD(input, big, TAS_U64),   TAS_FIELD(input, signed_big, TAS_I64),
    TAS_FIELD(input, wide, TAS_F64),  TAS_FIELD(input, narrow, TAS_F32),
    TAS_FIELD(input, whole, TAS_F32), TAS_NESTED(input, pads, pad, pad_fields),
};

static void add_random_frame(tas_movie *movie, tas_frame frame, uint64_t *seed) {
    input next;
    for (size_t i = 0; i < sizeof next; i++) {
        ((uint8_t *)&next)[i] = (uint8_t)random_bits(seed);
    }
    next.whole = (float)random_below(seed, 1U << 30);
    REQUIRE_OK(tas_movie_paste(movie, frame, 1, &next));
    static const char letters[] = "'=-\",; \t\r\n1a";
    char note[5] = {0};
    for (size_t i = random_below(seed, sizeof note); i > 0; i--) {
        note[i - 1] = letters[random_below(seed, sizeof letters - 1)];
    }
    REQUIRE_OK(tas_movie_set_marker(movie, frame, random_below(seed, 4) ? note : NULL));
}

static tas_status stand_still(void *user, const void *given, tas_step *step) {
    (void)user, (void)given, (void)step;
    return TAS_OK;
}

static void load_through_csv(tas_timeline *timeline, tas_movie *movie) {
    static char bytes[1 << 18];
    char *text = csv_of(movie);
    tas_movie *read = read_as(csv_read, span_of(text), NULL, NULL);
    size_t size = 0;
    REQUIRE_OK(tas_movie_save(read, bytes, sizeof bytes, &size));
    REQUIRE_OK(tas_timeline_load(timeline, bytes, size));
    tas_movie_destroy(read);
    free(text);
}

static void require_same_frame(const tas_movie *left, const tas_movie *right, tas_frame frame) {
    input inputs[2];
    REQUIRE_OK(tas_movie_copy(left, frame, 1, &inputs[0]));
    REQUIRE_OK(tas_movie_copy(right, frame, 1, &inputs[1]));
    REQUIRE(memcmp(&inputs[0], &inputs[1], sizeof(input)) == 0, "input %d", (int)frame);
    const char *before = tas_movie_marker(left, frame);
    const char *after = tas_movie_marker(right, frame);
    REQUIRE(before && after ? strcmp(before, after) == 0 : before == after, "note %d", (int)frame);
}

Test(csv, random_movies_come_back_into_their_game_bit_for_bit) {
    for (uint64_t seed = 0; seed < 20; seed++) {
        uint64_t random = seed;
        bool opaque = seed % 5 == 0;
        tas_movie_desc desc = {.input_size = sizeof(input),
                               .input_fields = opaque ? NULL : input_fields,
                               .input_field_count = opaque ? 0 : TAS_COUNT(input_fields)};
        tas_movie *movie = NULL;
        REQUIRE_OK(tas_movie_create(&desc, &movie));
        for (tas_frame frame = 0; frame < 500; frame++) {
            add_random_frame(movie, frame, &random);
        }
        tas_state *state = NULL;
        tas_timeline *timeline = NULL;
        int world = 0;
        REQUIRE_OK(tas_state_create(&(tas_state_desc){.game = "sheet"}, &state));
        REQUIRE_OK(tas_state_add(
            state, &(tas_block_desc){.name = "world", .data = &world, .size = sizeof world}));
        tas_timeline_desc game = {.state = state,
                                  .step = stand_still,
                                  .input_size = desc.input_size,
                                  .input_fields = desc.input_fields,
                                  .input_field_count = desc.input_field_count};
        REQUIRE_OK(tas_timeline_create(&game, &timeline));
        load_through_csv(timeline, movie);
        cr_assert_eq(tas_timeline_length(timeline), 500);
        for (tas_frame frame = 0; frame < 500; frame++) {
            require_same_frame(movie, tas_timeline_movie(timeline), frame);
        }
        tas_timeline_destroy(timeline);
        tas_state_destroy(state);
        tas_movie_destroy(movie);
    }
}
