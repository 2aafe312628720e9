/* A hand-in takes a pupil's work and stars to another computer and back, with nothing of her teacher's. */
#include "tests/support/studio_driver.h"

static const char STEPS[] = "karel/three-steps", RIGHT[] = "KROK\nKROK\nKROK\n";
static const unsigned long long LONG_AGO = 1000000000000000000;

static const char *in_work(const char *name)
{
    return folder_path(arena, studio.pupil.folder, name);
}

static const char *put_in_work(const char *name, const char *text)
{
    assert_true(save_bytes(in_work(name), (Bytes){text, strlen(text)}));
    return in_work(name);
}

static void sit_at(const char *computer)
{
    studio_close(&studio);
    putenv(arena_printf(arena, "KARELC_HOME=%s", computer));
    studio_start(&studio);
    settle();
    if (shows("Jana"))
        press("Jana");
}

static void be_jana(void)
{
    settle();
    assert_null(pupil_choose_name(&studio.pupil, "Jana"));
}

static void pass(const char *exercise, const char *text)
{
    write_program(exercise, text);
    press_key(SDLK_F8);
    press("Stay here");
    press("go back");
}

static const char *hand_in(void)
{
    press("Hand in");
    assert_says("success", "Jana.zip");
    press("Done");
    return folder_path(arena, studio.pupil.work_folder, "Jana.zip");
}

static void bring(const char *file)
{
    DROP(file);
    press("Bring it here");
    assert_string_equal(studio.pupil.name, "Jana");
    assert_int_equal(studio.pages.count, 1);
}

/* At any depth. */
static bool zip_has(Bytes zip, const char *words)
{
    ZipMembers members = {0};
    assert_null(zip_unpack(arena, zip, &(size_t){0}, &members));
    ARRAY_EACH (const ZipMember, member, members)
        if (strstr(member->name, words) || strstr(member->bytes.start, words) ||
            (zip_has_signature(member->bytes) && zip_has(member->bytes, words)))
            return true;
    return false;
}

static int count_files(void)
{
    WorkFiles files = {0};
    assert_null(work_files_read(arena, studio.pupil.folder, &files));
    return files.count;
}

TEST(work_and_stars_go_to_another_computer_and_come_back)
{
    sit_at("school");
    be_jana();
    pass(STEPS, RIGHT);
    pass(make_exercise("walk", "Go to the wall.", ">.\n", ".>\n"), "KROK\n");
    put_in_work("programs/dům.karel", "POLOZ\n");
    DROP(put("far.txt", ">....\n"));
    type("KROK");
    press("go back");
    file_set_time(in_work("course/three-steps.karel"), LONG_AGO);
    const char *from_school = hand_in();

    sit_at("home");
    bring(from_school);
    assert_int_equal(pupil_stars(&studio.pupil, STEPS), 3);
    assert_int_equal(pupil_stars(&studio.pupil, "exercises/walk"), 3);
    assert_string_equal(text_of(in_work("programs/dům.karel")), "POLOZ\n");
    assert_string_equal(text_of(in_work("programs/far.txt")), ">....\n");
    assert_true(file_time(in_work("course/three-steps.karel")) == LONG_AGO);
    DROP(in_work("exercises/walk.zip"));
    assert_string_equal(typed(), "KROK\n");
    write_program(STEPS, "KROK ; at home\n");
    press("go back");
    const char *from_home = hand_in();

    sit_at("school");
    bring(from_home);
    press("OK");
    assert_string_equal(text_of(in_work("course/three-steps.karel")), "KROK ; at home\n");
    assert_string_equal(text_of(in_work("course/kept/three-steps/1-memory3-time3.karel")), RIGHT);
    assert_false(file_exists(in_work("exercises/walk 2.zip")));
    assert_int_equal(pupil_stars(&studio.pupil, "exercises/walk"), 3);
    int count = count_files();
    bring(from_home);
    assert_int_equal(count_files(), count);
}

TEST(an_old_file_overwrites_nothing_and_cancel_brings_nothing)
{
    be_jana();
    file_set_time(put_in_work("course/three-steps.karel", "POLOZ\n"), LONG_AGO);
    file_set_time(put_in_work("programs/house.karel", "POLOZ\n"), LONG_AGO);
    file_set_time(put_in_work("programs/house.txt", ">.\n"), LONG_AGO);
    const char *old = hand_in();
    sit_at("later");
    DROP(old);
    press("Cancel");
    assert_false(file_exists("later/Jana"));
    be_jana();
    pass(STEPS, RIGHT);
    put_in_work("programs/house.karel", "ZVEDNI\n");
    put_in_work("programs/house 2.karel", "POLOZ\n"); /* It must not be given a world. */
    bring(old);
    assert_string_equal(text_of(in_work("course/three-steps.karel")), RIGHT);
    assert_string_equal(text_of(in_work("course/kept/three-steps/other-folder.karel")), "POLOZ\n");
    assert_string_equal(text_of(in_work("programs/house.karel")), "ZVEDNI\n");
    assert_false(file_exists(in_work("programs/house.txt")));
    assert_string_equal(text_of(in_work("programs/house 3.txt")), ">.\n");
    assert_int_equal(pupil_stars(&studio.pupil, STEPS), 3);
}

TEST(her_file_has_nothing_of_the_teachers)
{
    be_jana();
    const char *folder = folder_path(arena, studio.pupil.work_folder, "teaching/walk");
    make_exercise(folder, "Go.\n; secret note", ">.\n", ".>\n");
    const char *solution = put(folder_path(arena, folder, "solution.karel"), "KROK ; secret\n");
    put(folder_path(arena, folder, "secret.hidden.pattern"), ">...\n");
    put_in_work("exercises/unpacked/solution.karel", "KROK ; secret\n");
    write_program(folder, "POLOZ\n");
    assert_false(file_exists(in_work("exercises/walk.zip")));
    make_exercise("stick/walk", "Go.\n; secret note", ">.\n", ".>\n");
    put("stick/walk/solution.karel", "KROK ; secret\n");
    put("stick/walk/secret.hidden.pattern", ">...\n");
    write_program("stick/walk", "POLOZ\n");
    assert_true(zip_has(read_bytes(arena, in_work("exercises/walk.zip")), "secret"));
    DROP(put(folder_path(arena, folder, "b.txt"), "title: secret\n>.\n"), put_in_work("programs/a.karel", "KROK\n"));
    assert_false(zip_has(read_bytes(arena, hand_in()), "secret"));
    press("go back");
    DROP(solution);
    Bytes zip = read_bytes(arena, hand_in());
    assert_true(zip_has(zip, "a.goal.txt"));
    assert_false(zip_has(zip, "secret") || zip_has(zip, "solution") || zip_has(zip, "teaching"));
}

static ZipMember text_member(const char *name, const char *text)
{
    return (ZipMember){name, {text, strlen(text)}, NULL};
}

static const char *hand_in_of(ZipMembers work)
{
    ZipMember members[] = {text_member("hand-in.ini", "pupil: Jana\n"), {".work", zip_pack(arena, work), NULL}};
    assert_true(save_bytes("in/Jana.zip", zip_pack(arena, (ZipMembers){members, 2, 2})));
    return "in/Jana.zip";
}

static const char *hand_in_with(const char *list, const char *name)
{
    ZipMember work[] = {text_member(list, "1\n"), text_member(name, "KROK\n")};
    return hand_in_of((ZipMembers){work, 2, 2});
}

/* Pupils have kept such files, so this must never be changed. */
TEST(the_file_of_the_first_release_opens)
{
    ZipMember hand_out[] = {text_member("a.txt", ">.\n"), text_member("a.goal.txt", ".>\n")};
    ZipMember work[] = {
        text_member("work-1", "1000000000000000000 exercises/walk.karel\n1 exercises/walk.zip\n2 progress.ini\n"),
        text_member("exercises/walk.karel", "KROK\n"),
        {"exercises/walk.zip", zip_pack(arena, (ZipMembers){hand_out, 2, 2}), NULL},
        text_member("progress.ini", "version: 1\nstars exercises/walk: 2\n"),
    };
    bring(hand_in_of((ZipMembers){work, 4, 4}));
    assert_int_equal(pupil_stars(&studio.pupil, "exercises/walk"), 2);
    assert_true(file_time(in_work("exercises/walk.karel")) == LONG_AGO);
    DROP(in_work("exercises/walk.zip"));
    assert_string_equal(typed(), "KROK\n");
}

TEST(a_strange_file_writes_nowhere_else_and_a_newer_one_is_told)
{
    bring(hand_in_with("work-1", "course/kept/../../../../out.karel"));
    assert_false(file_exists("out.karel"));
    bring(hand_in_with("work-1", "programs/a:b?.karel"));
    assert_string_equal(text_of(in_work("programs/a_b_.karel")), "KROK\n");
    DROP(hand_in_with("work-2", "programs/c.karel"));
    assert_non_null(strstr(studio.message, "newer karelc"));
}

TEST(a_strange_file_cannot_have_a_file_of_this_computer_handed_in)
{
    const char *diary = file_real_path(arena, put("diary.txt", "secret\n"));
    ZipMember work[] = {text_member("work-1", "1\n1\n"), text_member("programs/a.karel", "KROK\n"),
                        text_member("progress.ini", arena_printf(arena, "World a.karel: %s\n", diary))};
    bring(hand_in_of((ZipMembers){work, 3, 3}));
    assert_false(zip_has(read_bytes(arena, hand_in()), "secret"));
}

TEST(a_file_that_has_one_odd_name_twice_opens)
{
    ZipMember work[] = {text_member("work-1", "")};
    ZipMember members[] = {text_member("hand-in.ini", "pupil: Jana\n"),
                           {".work", zip_pack(arena, (ZipMembers){work, 1, 1}), NULL},
                           text_member("odd\1", "KROK\n"),
                           text_member("odd\2", "KROK\n")};
    Bytes zip = zip_pack(arena, (ZipMembers){members, 4, 4});
    char *bytes = arena_copy(arena, zip.start, zip.size);
    for (size_t i = 0; i < zip.size; i++)
        if (starts_with(bytes + i, "odd\2"))
            bytes[i + strlen("odd")] = '\1';
    assert_true(save_bytes("in/Jana.zip", (Bytes){bytes, zip.size}));
    bring("in/Jana.zip");
}

TEST(the_hand_outs_in_a_file_share_one_limit_on_what_they_unpack_to)
{
    /* A member counts as its header says, so these need not be large. */
    ZipMember large = text_member("a.txt", ">.\n");
    Bytes zip = zip_pack(arena, (ZipMembers){&large, 1, 1});
    enum { SIZE_IN_ENTRY = 24, SIZE_IN_HEADER = 22, ENTRY = 46, END = 22 };
    char *bytes = arena_copy(arena, zip.start, zip.size);
    bytes[SIZE_IN_HEADER + 2] = bytes[zip.size - END - strlen(large.name) - ENTRY + SIZE_IN_ENTRY + 2] = (char)0xFF;
    WorkFiles unpacked = {0};
    ZipMembers work = {0};
    enum { COUNT = MOST_ZIP_MIB / MOST_FILE_MIB + 1 };
    ARRAY_PUSH(arena, work, text_member("work-1", memset(arena_alloc(arena, COUNT + 1), '\n', COUNT)));
    for (int i = 0; i < COUNT; i++)
        ARRAY_PUSH(arena, work, (ZipMember){arena_printf(arena, "exercises/%d.zip", i), {bytes, zip.size}, NULL});
    assert_non_null(work_files_unpack(arena, zip_pack(arena, work), &unpacked));
}

TEST(a_world_from_elsewhere_does_not_push_her_own_out_of_the_file)
{
    be_jana();
    put_in_work("programs/a.txt", "title: her own\n>.\n");
    DROP(put("far.txt", ">....\n"), put_in_work("programs/a.karel", "KROK\n"));
    press("go back");
    const char *file = hand_in();
    sit_at("far away");
    bring(file);
    assert_string_equal(text_of(in_work("programs/a.txt")), ">....\n");
    assert_string_equal(text_of(in_work("programs/a 2.txt")), "title: her own\n>.\n");
}

TEST(an_old_hand_out_that_is_opened_again_costs_no_stars)
{
    sit_at("her home");
    be_jana();
    const char *first = make_exercise("monday-1/walk", "Go to the wall.", ">.\n", ".>\n");
    const char *mended = make_exercise("tuesday-1/walk", "Go to the wall.", ">..\n", "..>\n");
    DROP(first);
    file_set_time(in_work("exercises/walk.zip"), LONG_AGO);
    DROP(first); /* That does not make it later than a correction on another computer. */
    assert_true(file_time(in_work("exercises/walk.zip")) == LONG_AGO);
    pass(mended, "KROK\nKROK\n");
    DROP(first);
    assert_int_equal(pupil_stars(&studio.pupil, "exercises/walk"), 0);
    DROP(mended);
    assert_int_equal(pupil_stars(&studio.pupil, "exercises/walk"), 3);
}

TEST(hand_outs_of_one_name_keep_their_own_stars_and_programs_when_folders_are_joined)
{
    for (int brought_is_older = 0; brought_is_older < 2; brought_is_older++) {
        const char *stick = arena_printf(arena, "stick-%d/karelc", brought_is_older);
        sit_at(stick);
        be_jana();
        write_program(make_exercise("friday/walk", "Put a mark.", ">..\n", "robot: 1,1\n1..\n"), "ZVEDNI\n");
        if (!brought_is_older)
            file_set_time(in_work("exercises/walk.zip"), LONG_AGO);
        sit_at(arena_printf(arena, "lab-%d", brought_is_older));
        be_jana();
        pass(make_exercise("monday/walk", "Go to the wall.", ">.\n", ".>\n"), "KROK\n");
        if (brought_is_older)
            file_set_time(in_work("exercises/walk.zip"), LONG_AGO);
        const char *places[] = {stick, arena_text(arena, studio.pupil.work_folder), stick};
        const char *solved = brought_is_older ? "exercises/walk 2" : "exercises/walk";
        const char *unsolved = brought_is_older ? "exercises/walk" : "exercises/walk 2";
        for (int i = 0; i < COUNT_OF(places); i++) {
            assert_null(pupil_choose_folder(&studio.pupil, places[i]));
            assert_int_equal(pupil_stars(&studio.pupil, solved), 3);
            assert_int_equal(pupil_stars(&studio.pupil, unsolved), 0);
            assert_string_equal(text_of(in_work(arena_printf(arena, "%s.karel", solved))), "KROK\n");
            assert_string_equal(text_of(in_work(arena_printf(arena, "%s.karel", unsolved))), "ZVEDNI\n");
            assert_false(file_exists(in_work("exercises/walk 3.zip")));
        }
    }
}

TEST(stars_for_a_hand_out_that_has_since_asked_for_more_are_not_joined)
{
    sit_at("old/karelc");
    be_jana();
    pass(make_exercise("first/walk", "Go to the wall.", ">.\n", ".>\n"), "KROK\n");
    file_set_time(in_work("exercises/walk.zip"), LONG_AGO);
    const char *file = hand_in();
    sit_at("new");
    be_jana();
    DROP(make_exercise("second/walk", "Go to the wall.", ">..\n", "..>\n"));
    press("go back");
    bring(file);
    assert_int_equal(pupil_stars(&studio.pupil, "exercises/walk"), 0);
    assert_null(pupil_choose_folder(&studio.pupil, "old"));
    assert_int_equal(pupil_stars(&studio.pupil, "exercises/walk"), 0);
    assert_string_equal(text_of(in_work("exercises/walk.karel")), "KROK\n");
}

TEST(refused_stars_are_in_her_file_and_are_saved_by_themselves_later)
{
    be_jana();
    const char *progress = in_work("progress.ini");
    assert_true(file_remove(progress) && folder_make(progress));
    put_in_work("course/three-steps.karel", RIGHT);
    assert_false(pupil_raise(&studio.pupil, STEPS, 2));
    assert_true(folder_rename(progress, "obstacle"));
    const char *file = hand_in();
    AWAIT(strstr(text_of(progress), "stars karel/three-steps: 2"));
    sit_at("elsewhere");
    bring(file);
    assert_int_equal(pupil_stars(&studio.pupil, STEPS), 2);
}

int unit_main(void)
{
    arena = arena_new();
    const struct CMUnitTest tests[] = {
        CASE(work_and_stars_go_to_another_computer_and_come_back),
        CASE(an_old_file_overwrites_nothing_and_cancel_brings_nothing),
        CASE(her_file_has_nothing_of_the_teachers),
        CASE(the_file_of_the_first_release_opens),
        CASE(refused_stars_are_in_her_file_and_are_saved_by_themselves_later),
        CASE(a_strange_file_writes_nowhere_else_and_a_newer_one_is_told),
        CASE(a_strange_file_cannot_have_a_file_of_this_computer_handed_in),
        CASE(a_file_that_has_one_odd_name_twice_opens),
        CASE(the_hand_outs_in_a_file_share_one_limit_on_what_they_unpack_to),
        CASE(a_world_from_elsewhere_does_not_push_her_own_out_of_the_file),
        CASE(an_old_hand_out_that_is_opened_again_costs_no_stars),
        CASE(hand_outs_of_one_name_keep_their_own_stars_and_programs_when_folders_are_joined),
        CASE(stars_for_a_hand_out_that_has_since_asked_for_more_are_not_joined),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(arena);
    return failures;
}
