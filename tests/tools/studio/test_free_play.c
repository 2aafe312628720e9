/* The gallery, a pupil's own programs, and what Share makes of a run. */
#include "runtime/view/keep/disk.h"
#include "runtime/view/window.h"
#include "tests/support/studio_driver.h"
#include "tools/studio/address.h"
#include "tools/studio/gallery.h"
#include "tools/studio/own_programs.h"

static const char SITE[] = "https://school.example/karelc/", ROW[] = "; secret\nOPAKUJ 3\n  POLOZ\n  KROK\nKONEC\n";

static const char *own(const char *name)
{
    return pupil_path(&studio.pupil, arena, OWN_PROGRAMS, name, "");
}

static void put_own(const char *name, const char *text)
{
    assert_true(save_bytes(own(name), text_bytes(text)));
}

static void assert_own(const char *name, const char *text)
{
    assert_true(file_exists(own(name)));
    assert_string_equal(text_of(own(name)), text);
}

/* The keyboard's focus brings it into view. */
static void reach(const char *name)
{
    settle();
    ui_focus_button(driven, zone(name)->handler);
    press(name);
}

static void show_programs(void)
{
    restart();
    if (shows("Jana"))
        press("Jana");
    press("programs");
}

static void rename_to(const char *program, const char *name)
{
    reach(arena_printf(arena, "Rename %s", program));
    type(name);
    press("OK");
}

static int count_own(void)
{
    return own_programs(&studio.pupil, arena, false).count;
}

static const Result *run_to_end(void)
{
    press_key(SDLK_F7);
    app_do(&program_page()->app, DO_RUN_TO_END, 0);
    AWAIT(app_scene(&program_page()->app).result);
    return app_scene(&program_page()->app).result;
}

TEST(every_example_runs_well_in_each_tongue_and_leaves_its_picture)
{
    for (Tongue tongue = TONGUE_CS; tongue <= TONGUE_ES; tongue++) {
        messages_use_language(tongue_codes[tongue]);
        show_programs();
        Examples examples = gallery_examples(arena);
        assert_true(examples.count > 10);
        ARRAY_EACH (const Example, example, examples) {
            if (example->is_blank)
                continue;
            reach(example->id);
            assert_true(title_has(example->title));
            const Result *result = run_to_end();
            assert_int_equal(outcome_status(result->outcome), STATUS_SUCCESS);
            assert_int_equal(program_page()->app.setup->diagnostics.list.count, 0);
            assert_in_range(MAX(result->world->width, result->world->height), 4, 8);
            if (example->language == IN_KAREL)
                assert_int_equal(program_page()->tree->tongue, tongue);
            if (example->language == IN_C)
                assert_non_null(strstr(world_text(arena, result->world), example->picture));
            press("go back");
            assert_int_equal(count_own(), 0);
        }
    }
}

TEST(a_changed_example_is_hers_and_the_example_stays_as_it_was)
{
    show_programs();
    reach("02-heart");
    const char *original = arena_text(arena, typed());
    replace_program("STEP\n");
    press("go back");
    reach("02-heart");
    assert_string_equal(typed(), original);
    replace_program("LEFT\n");
    press("go back");
    assert_own("Heart.karel", "STEP\n");
    assert_own("Heart 2.karel", "LEFT\n");
    assert_own("Heart 2.txt", text_of(own("Heart.txt")));
    reach("02-heart");
    DROP(put("wide.txt", ">...........\n"));
    press("go back");
    reach("02-heart");
    assert_int_equal(live_run_world(program_page())->width, 7);
    assert_true(file_exists(own("Heart 3.karel")));
}

TEST(a_program_is_begun_in_each_language_in_a_small_world)
{
    const char *const buttons[] = {"New program for Karel", "New program for Robotín", "New program in C"};
    show_programs();
    for (int i = 0; i < COUNT_OF(buttons); i++) {
        press(buttons[i]);
        press("OK");
        assert_ptr_equal(program_page()->language, &program_languages[i]);
        assert_in_range(live_run_world(program_page())->height, 5, 6);
        if (&program_languages[i] == IN_C)
            assert_int_equal(run_to_end()->actions, 1);
        press("go back");
    }
    assert_true(shows("Program.karel") && shows("Program 2.robotin") && shows("Program 3.c"));
}

TEST(renaming_takes_all_that_belongs_to_a_program_and_overwrites_nothing)
{
    put_own("a.karel", "KROK\nKROK\nKROK\n");
    put_own("a.txt", ">...\n");
    put_own("a.goal.txt", "...>\n");
    put_own("taken.txt", ">.\n");
    DROP("karel/three-steps");
    DROP(own("a.karel"));
    press_key(SDLK_F8);
    AWAIT(shows("Stay here"));
    show_programs();
    const char *unsaved = pupil_recovery_folders(&studio.pupil, arena).items[0];
    const char *copy = arena_printf(arena, "base: %llx\n\nPOLOZ\n", text_hash("KROK\nKROK\nKROK\n"));
    assert_true(save_bytes(recovery_new_path(arena, unsaved, own("a.karel")), text_bytes(copy)));

    rename_to("a.karel", "taken");
    assert_says("warning", "that name already");
    press("Cancel");
    rename_to("a.karel", "../b");
    assert_says("warning", "cannot start with a dot");
    press("Cancel");
    rename_to("a.karel", "b 1.5");
    assert_own("taken.txt", ">.\n");
    assert_own("b 1.5.txt", ">...\n");
    assert_own("b 1.5.goal.txt", "...>\n");
    assert_false(shows("a.karel") || file_exists(own("a.txt")) || file_exists(own("a.goal.txt")));
    DROP("karel/three-steps");
    DROP(own("b 1.5.karel"));
    assert_string_equal(typed(), "POLOZ\n");
    assert_int_equal(kept_programs(arena, program_page()->lesson->kept).count, 1);
}

TEST(a_world_that_is_shared_or_lies_elsewhere_serves_on)
{
    put_own("a.karel", "KROK\n");
    put_own("a.c", "");
    put_own("far.goal.karel", "");
    put_own("far.goal.txt", ">.\n");
    put_own("a.txt", ">...\n");
    put_own("far.karel", "KROK\n");
    DROP(own("far.karel"), put("far-away.txt", ">......\n"));
    show_programs();
    rename_to("a.karel", "b");
    assert_own("a.txt", ">...\n");
    assert_own("b.txt", ">...\n");
    rename_to("far.karel", "near");
    assert_own("far.goal.txt", ">.\n");
    reach("Remove near.karel");
    studio.pages.items[0].show(studio.pages.items[0].self); /* A browser does, whenever the progress changes. */
    press("Bring it back");
    reach("near.karel");
    assert_int_equal(live_run_world(program_page())->width, 7);
}

TEST(removed_programs_come_back_beside_whatever_has_their_name)
{
    for (int i = 1; i <= 3; i++) {
        put_own("a.karel", arena_printf(arena, "; %d\n", i));
        put_own("a.txt", arena_printf(arena, ">%d.\n", i));
        show_programs();
        if (i < 3)
            reach("Remove a.karel");
    }
    assert_int_equal(count_own(), 1);
    reach("removed programs");
    assert_int_equal(zone("removed/a.karel")->shown.height, zone("removed/a.karel")->rect.height);
    reach("removed/a.karel");
    reach("removed/a 2.karel");
    assert_false(shows("removed programs"));
    assert_own("a.karel", "; 3\n");
    assert_own("a 2.karel", "; 1\n");
    assert_own("a 2.txt", ">1.\n");
    assert_own("a 2 2.karel", "; 2\n");
    assert_own("a 2 2.txt", ">2.\n");
}

TEST(a_program_that_cannot_be_moved_stays_whole)
{
    put_own("a.karel", "KROK\n");
    put_own("a.txt", ">.\n");
    put_own(REMOVED, "a file in the folder's way");
    show_programs();
    reach("Remove a.karel");
    assert_says("dialog", "cannot be saved");
    assert_own("a.karel", "KROK\n");
    assert_own("a.txt", ">.\n");
}

TEST(what_is_typed_while_another_window_renames_the_program_is_kept)
{
    put_own("a.karel", "KROK\n");
    put_own("a.txt", ">...\n");
    DROP(own("a.karel"));
    Pupil other;
    pupil_open(&other);
    assert_null(own_program_rename(&other, arena, own("a.karel"), "b"));
    pupil_close(&other);
    replace_program("POLOZ\n");
    press("go back");
    assert_own("a.karel", "POLOZ\n");
    assert_own("a.txt", ">...\n");
    assert_own("b.karel", "KROK\n");
}

static void sit_at(const char *computer)
{
    putenv(arena_printf(arena, "KARELC_HOME=%s", computer));
    show_programs();
    assert_null(pupil_choose_name(&studio.pupil, "Jana"));
}

static void carry_work_to(const char *computer)
{
    press("Hand in");
    press("Done");
    const char *zip = folder_path(arena, studio.pupil.work_folder, "Jana.zip");
    sit_at(computer);
    DROP(zip);
    press("Bring it here");
    press("programs");
}

TEST(removing_and_renaming_travel_with_her_work_and_lose_nothing)
{
    sit_at("school");
    const char *const names[] = {"dull.karel", "old.karel", "changed.karel"};
    for (int i = 0; i < COUNT_OF(names); i++)
        put_own(names[i], arena_printf(arena, "KROK ; %s\n", names[i]));
    put_own("dull.txt", ">.\n");
    const char *at_school = own("changed.karel");
    carry_work_to("home");
    put(at_school, "POLOZ\n");
    reach("Remove dull.karel");
    reach("Remove changed.karel");
    rename_to("old.karel", "new");
    carry_work_to("school");
    assert_int_equal(count_own(), 2);
    assert_own("new.karel", "KROK ; old.karel\n");
    assert_own("changed.karel", "POLOZ\n");
    assert_own("removed/dull.txt", ">.\n");
    assert_int_equal(own_programs(&studio.pupil, arena, true).count, 3);

    reach("removed programs");
    reach("removed/dull.karel");
    carry_work_to("home");
    assert_true(shows("dull.karel") && !shows("old.karel"));
    assert_own("dull.txt", ">.\n");

    reach("Remove dull.karel");
    put_own("undated.karel", "KROK\n");
    file_set_time(own("undated.karel"), 0);
    carry_work_to("school");
    assert_false(shows("dull.karel"));
    carry_work_to("home");
    assert_true(shows("undated.karel"));
}

TEST(her_teacher_gets_no_removed_program_and_never_less_than_before)
{
    sit_at("lab");
    put_own("early.karel", "KROK\n");
    press("Hand in");
    press("Done");
    put_own("draft.karel", "POLOZ\n");
    show_programs();
    reach("Remove early.karel");
    reach("Remove draft.karel");
    press("Hand in");
    ZipMembers members = {0};
    assert_null(zip_unpack(arena, read_bytes(arena, "lab/Jana.zip"), &(size_t){0}, &members));
    Texts names = {0};
    ARRAY_EACH (const ZipMember, member, members)
        ARRAY_PUSH(arena, names, member->name);
    assert_int_equal(names.count, 3);
    assert_true(texts_have(names, "programs/early.karel") && texts_have(names, ".work"));
}

static void share(const char *name, const char *program, const char *world)
{
    put_own(name, program);
    put_own(with_ending(arena, name, ".txt"), world);
    DROP(own(name));
    press("Share");
}

static Bytes saved(const char *gift, const char *name)
{
    assert_true(folder_make("shared"));
    press(gift);
    choose_folder("shared");
    press("OK");
    Bytes bytes = read_bytes(arena, folder_path(arena, "shared", name));
    assert_non_null(bytes.start);
    return bytes;
}

TEST(a_picture_and_a_gif_show_the_run)
{
    share("row.karel", ROW, ">...\n");
    Bytes png = saved("A picture", "row.png");
    Bytes gif = saved("A GIF", "row.gif");
    assert_memory_equal(png.start, "\x89PNG", 4);
    assert_memory_equal(gif.start, "GIF89a", 6);
    assert_int_equal(gif.start[gif.size - 1], ';');
    share("row.karel", "KROK\n", ">...\n");
    assert_false(bytes_are_equal(saved("A picture", "row (2).png"), png));
    assert_true(saved("A GIF", "row (2).gif").size < gif.size);
}

TEST(a_gif_is_made_a_little_at_a_time_and_can_be_given_up)
{
    const char *const programs[][2] = {
        {"long.karel", "OPAKUJ 100000\n  VLEVO-VBOK\n  POLOZ\n  ZVEDNI\nKONEC\n"},
        {"busy.c", "#include <karel.h>\nvoid karel_main(void) { for (unsigned i = 0;; i++) { } }\n"},
    };
    for (int i = 0; i < COUNT_OF(programs); i++) {
        share(programs[i][0], programs[i][1], ">.\n");
        handler_run(zone("A GIF")->handler);
        for (int ticks = 0; ticks < 3; ticks++)
            assert_true(driven->screen.tick(driven->screen.self, 0) == 0);
        ui_lay_out(driven);
        handler_run(zone("Cancel")->handler);
        settle();
        assert_true(title_has("Share") && !shows("dialog"));
    }
}

static const char *challenge_of(const char *name, const char *program, const char *world)
{
    studio.site = SITE;
    share(name, program, world);
    press("A challenge");
    assert_says("dialog", "The link is copied");
    press("OK");
    const char *text = window_paste(arena) + strlen(SITE) + 1;
    Link link;
    assert_null(link_read(arena, text, &link));
    ARRAY_EACH (const ZipMember, file, link.files)
        assert_null(strstr(file->bytes.start, "secret"));
    return text;
}

static void follow(const char *text)
{
    Link link;
    assert_null(link_read(arena, text, &link));
    link_open(&studio, link);
}

static int stars_for(const char *link, const char *program)
{
    restart();
    follow(link);
    replace_program(program);
    press_key(SDLK_F8);
    const Lesson *lesson = program_page()->lesson;
    AWAIT(!lesson->checking);
    return pupil_stars(&studio.pupil, lesson->id);
}

TEST(a_friend_opens_a_challenge_as_a_level_with_her_scores_as_pars)
{
    const char *row = challenge_of("row.karel", ROW, ">...\n");
    const char *namesake = challenge_of("row.karel", "KROK\n", ">...\n");
    const char *lights = challenge_of("lights.robotin", "(secret) a e a a e", ">ooo.\n");
    const char *walk = challenge_of("walk.robotin", "(secret) a a", ">...\n");
    const char *c =
        "#include <karel.h>\n#include <stdio.h>\nvoid karel_main(void) { getchar(); karel_put_mark(); } /* secret */\n";
    const char *in_c = challenge_of("put.c", c, ">.\n");
    putenv(arena_printf(arena, "KARELC_HOME=friend"));
    assert_int_equal(stars_for(row, "KROK\n"), 0);
    assert_int_equal(stars_for(row, "POLOZ\nKROK\nPOLOZ\nKROK\nPOLOZ\nKROK\n"), 2);
    assert_int_equal(stars_for(row, ROW), 3);
    assert_int_equal(stars_for(namesake, "KROK\n"), 3);
    assert_int_equal(stars_for(lights, "a e a a e"), 3);
    assert_int_equal(stars_for(walk, "a"), 0);
    assert_int_equal(stars_for(walk, "a a"), 3);
    assert_int_equal(stars_for(in_c, c), 3);
    assert_int_equal(program_page()->lesson->exercise.settings.par_time, program_page()->lesson->check->time);
    restart();
    assert_true(zone("challenges")->lit && !shows("exercises"));
    messages_use_language("es");
    follow(row);
    assert_string_equal(typed(), ROW);
    assert_non_null(strstr(exercise_statement(&program_page()->lesson->exercise), "Un reto"));
}

TEST(a_challenge_is_a_file_too_whatever_that_is_called)
{
    share("dům.karel", ROW, ">...\n");
    assert_true(save_bytes("shared/download (3).zip", saved("A challenge", "dům - challenge.zip")));
    DROP("shared/download (3).zip");
    assert_true(title_has("dům") && starts_with(program_page()->lesson->name, CHALLENGE));
    assert_string_equal(typed(), "");
    press("Share");
    assert_true(shows("A GIF") && !shows("A challenge"));
}

TEST(a_run_that_makes_no_challenge_says_why)
{
    const char *const cases[][2] = {{"KROK\nKROK\n", "wall"},
                                    {"OPAKUJ\n  VLEVO-VBOK\nKONEC\n", "ends well"},
                                    {"VLEVO-VBOK\n", "nothing to do"},
                                    {"", "nothing to do"},
                                    {"KORK\n", "KORK"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        share(arena_printf(arena, "%d.karel", i), cases[i][0], ">.\n");
        press("A challenge");
        if (!strstr(studio.message, cases[i][1]))
            fail_msg("%s: %s", cases[i][0], studio.message);
    }
}

int unit_main(void)
{
    arena = arena_new();
    const struct CMUnitTest tests[] = {
        CASE(every_example_runs_well_in_each_tongue_and_leaves_its_picture),
        CASE(a_changed_example_is_hers_and_the_example_stays_as_it_was),
        CASE(a_program_is_begun_in_each_language_in_a_small_world),
        CASE(renaming_takes_all_that_belongs_to_a_program_and_overwrites_nothing),
        CASE(a_world_that_is_shared_or_lies_elsewhere_serves_on),
        CASE(removed_programs_come_back_beside_whatever_has_their_name),
        CASE(a_program_that_cannot_be_moved_stays_whole),
        CASE(what_is_typed_while_another_window_renames_the_program_is_kept),
        CASE(removing_and_renaming_travel_with_her_work_and_lose_nothing),
        CASE(her_teacher_gets_no_removed_program_and_never_less_than_before),
        CASE(a_picture_and_a_gif_show_the_run),
        CASE(a_gif_is_made_a_little_at_a_time_and_can_be_given_up),
        CASE(a_friend_opens_a_challenge_as_a_level_with_her_scores_as_pars),
        CASE(a_challenge_is_a_file_too_whatever_that_is_called),
        CASE(a_run_that_makes_no_challenge_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
