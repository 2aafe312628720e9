/* Links, the files that stand for them, and a browser's history. */
#include "runtime/view/window.h"
#include "tests/support/studio_driver.h"
#include "tests/support/support.h"
#include "tools/studio/address.h"

/* People have kept these, so none may ever be changed. */
static const char LEVEL[] = "v1/karel/three-steps", MINE[] = "v1/mine/programs/d%C5%AFm.karel";
static const char PROGRAM[] = "v1/program/71/pcoewon2hzls6o5rfa2ypqj3zdpzwk6a37d772c6f2dbjedyjfcqta45typboayadc2q2ai";
static const char HAND_OUT[] = "v1/hand-out/117/"
                               "pcocwt6mzhle7vblveugdmgt4nrcrb3q2pzrg46amj5hmufr2sfnjixeztrfjpomxrginyusysjnjxguxqjcwbp"
                               "xpscreigkjbkqakwlagnaaabwvune2";

static const char SITE[] = "https://school.example/karelc/";

/* Stands in for a browser. */
static Address address;
static HistoryEntry history[20];
static int at, newest;

static void follow(void)
{
    settle();
    for (HistoryMove move; (move = address_follow(&address)) != HISTORY_STAYS;) {
        if (move == HISTORY_PUSH)
            newest = ++at;
        if (move != HISTORY_BACK) {
            history[at] = address.entry;
            continue;
        }
        assert_true(--at >= 0);
        address_arrive(&address, history[at].text, history[at].pages_over);
    }
}

static void go(int steps)
{
    at += steps;
    assert_in_range(at, 0, newest);
    address_arrive(&address, history[at].text, history[at].pages_over);
    follow();
}

static void visit(const char *text)
{
    restart();
    studio.site = SITE;
    address = (Address){&studio, .entry.text = ""};
    at = newest = 0;
    history[0] = (HistoryEntry){text, 0};
    go(0);
}

static void click_on(const char *name)
{
    press(name);
    follow();
}

static const char *in_work(const char *name)
{
    return folder_path(arena, studio.pupil.folder, name);
}

static const char *copied_link(void)
{
    press("Share");
    press("Copy a link");
    press("OK");
    press("go back");
    const char *whole = window_paste(arena);
    assert_true(starts_with(whole, SITE) && whole[strlen(SITE)] == '#');
    return whole + strlen(SITE) + 1;
}

static void assert_refused(const char *text, const char *words)
{
    const char *problem = link_read(arena, text, &(Link){0});
    if (!problem || !strstr(problem, words))
        fail_msg("%.60s: %s", text, problem ? problem : "it opens");
}

TEST(the_links_of_the_first_release_open)
{
    visit(LEVEL);
    assert_true(title_has("Three steps"));
    assert_string_equal(copied_link(), LEVEL);
    visit(PROGRAM);
    assert_string_equal(typed(), "KROK\nPOLOŽ\n");
    assert_int_equal(live_run_world(program_page())->width, 3);
    assert_string_equal(history[0].text, MINE);
    visit(MINE);
    assert_string_equal(typed(), "KROK\nPOLOŽ\n");
    visit(HAND_OUT);
    assert_string_equal(exercise_statement(&program_page()->lesson->exercise), "Go to the wall.");
    assert_string_equal(history[0].text, "v1/mine/exercises/walk.zip");
}

TEST(a_link_that_is_cut_anywhere_is_told)
{
    Texts links = {0};
    ARRAY_PUSH(arena, links, PROGRAM);
    ARRAY_PUSH(arena, links, HAND_OUT);
    Levels levels = course_levels(arena);
    ARRAY_EACH (const Level, level, levels)
        ARRAY_PUSH(arena, links, arena_printf(arena, "v1/%s/%s", level->track, level->name));
    ARRAY_EACH (const char *, link, links)
        for (size_t length = 1; length < strlen(*link); length++)
            assert_refused(arena_copy(arena, *link, length), "cut short");
}

TEST(a_changed_character_never_gives_another_program)
{
    for (size_t i = 0; i < strlen(PROGRAM); i++) {
        char *changed = arena_text(arena, PROGRAM);
        changed[i] = changed[i] == 'q' ? 'z' : 'q';
        Link link;
        if (!link_read(arena, changed, &link))
            assert_string_equal(link_write(arena, link), PROGRAM);
    }
}

TEST(what_mail_and_chat_add_does_no_harm)
{
    Link link;
    assert_null(link_read(arena, arena_printf(arena, "%.40s%%0D%%0A%%3E%%20%s).", PROGRAM, PROGRAM + 40), &link));
    assert_string_equal(link_write(arena, link), PROGRAM);
    assert_null(link_read(arena, "v1%2Fkarel%2Fthree-steps).", &link));
    assert_string_equal(link_write(arena, link), LEVEL);
}

static const char *link_of(LinkKind kind, const char *name, const char *text)
{
    ZipMember file = {name, {text, strlen(text)}, NULL};
    return link_write(arena, (Link){kind, .files = {&file, 1, 1}});
}

TEST(strange_links_get_a_message_and_write_nowhere_else)
{
    enum { LARGE = 3 << 20 };
    assert_refused(link_of(LINK_TO_PROGRAM, "a.karel", memset(arena_alloc(arena, LARGE + 1), ' ', LARGE)), "more than");
    assert_refused("v1/program/99999999999999999999999/a", "more than");
    assert_refused(link_of(LINK_TO_PROGRAM, "progress.ini", "stars"), "damaged");
    assert_refused("v2/karel/three-steps", "newer");
    assert_refused("v1/karel/no-such-level", "no such level");
    visit(link_of(LINK_TO_PROGRAM, "../../..\\con.karel", "KROK\n"));
    assert_true(pupil_owns(&studio.pupil, program_page()->box->file->path));
    const char *const refused[] = {link_of(LINK_TO_HAND_OUT, "../a.txt", "no world"), "v1/mine/../progress.ini", "top"};
    for (int i = 0; i < COUNT_OF(refused); i++) {
        visit(refused[i]);
        assert_string_equal(zone("dialog")->words, "This cannot be opened");
        assert_string_equal(history[0].text, "");
    }
}

TEST(a_link_overwrites_nothing_and_adds_nothing_twice)
{
    visit(PROGRAM);
    visit(PROGRAM);
    assert_true(title_has("dům.karel"));
    replace_program("ZVEDNI\n");
    visit(PROGRAM);
    assert_true(title_has("dům 2.karel"));
    assert_string_equal(text_of(in_work("programs/dům.karel")), "ZVEDNI\n");

    visit(HAND_OUT);
    replace_program("KROK\n");
    press("Check");
    press("Stay here");
    DROP(make_exercise("friday/walk", "Put a mark.", ">..\n", "robot: 1,1\n1..\n"));
    visit(HAND_OUT);
    assert_string_equal(typed(), "KROK\n");
    assert_int_equal(pupil_stars(&studio.pupil, "exercises/walk"), 3);
    assert_string_equal(program_page()->lesson->id, "exercises/walk"); /* The grader looks for no other name. */
    replace_program("KROK ; again\n");
    DROP("friday/walk");
    assert_int_equal(pupil_stars(&studio.pupil, "exercises/walk"), 0);
    DROP(make_exercise("monday/walk", "Go to the wall.", ">.\n", ".>\n"));
    assert_string_equal(typed(), "KROK ; again\n");
}

TEST(a_link_has_nothing_of_the_teachers_and_no_answer)
{
    visit("");
    const char *folder = folder_path(arena, studio.pupil.work_folder, "teaching/walk");
    make_exercise(folder, "Go.\n; secret note", ">.\n", ".>\n");
    const char *solution = put(folder_path(arena, folder, "solution.karel"), "KROK ; secret\n");
    put(folder_path(arena, folder, "secret.hidden.pattern"), ">...\n");
    write_program(folder, "KROK ; secret\n");
    Link link;
    assert_null(link_read(arena, copied_link(), &link));
    assert_int_equal(link.files.count, 3);
    ARRAY_EACH (const ZipMember, file, link.files)
        assert_false(strstr(file->name, "secret") || strstr(file->bytes.start, "secret"));
    const char *const teachers[] = {solution, put("solution.karel", "KROK\n"), folder_path(arena, folder, "a.txt")};
    for (int i = 0; i < COUNT_OF(teachers); i++) {
        visit("");
        DROP(teachers[i]);
        press("Share");
        assert_true(shows("The program") && !shows("Copy a link"));
    }
}

TEST(a_teacher_copies_the_link_to_her_exercise)
{
    visit("");
    make_exercise(folder_path(arena, studio.pupil.work_folder, "teaching/walk"), "Go.", ">.\n", ".>\n");
    press("For teachers");
    press("walk");
    press("Hand out and grade");
    AWAIT(shows("Copy a link"));
    press("Copy a link");
    visit(strchr(window_paste(arena), '#') + 1);
    assert_string_equal(exercise_statement(&program_page()->lesson->exercise), "Go.");
}

static void save_shared_file(const char *button)
{
    press("Share");
    press(button);
    if (shows("OK"))
        press("OK");
    choose_folder("shared");
    press("OK");
}

TEST(with_no_site_or_too_much_for_a_link_sharing_gives_a_file)
{
    assert_true(folder_make("shared"));
    const char *const links[][3] = {{LEVEL, "shared/three-steps.zip", "1. Three steps"},
                                    {PROGRAM, "shared/dům.zip", "dům.karel"},
                                    {HAND_OUT, "shared/walk.zip", "walk"}};
    for (int i = 0; i < COUNT_OF(links); i++) {
        visit(links[i][0]);
        studio.site = NULL;
        save_shared_file("Save it as one file");
        end(NULL);
        start(NULL);
        DROP("karel/the-door");
        DROP(links[i][1]);
        assert_true(title_has(links[i][2]));
    }
    Stream noise = {0};
    unsigned seed = 1;
    for (int i = 0; i < 2000; i++)
        stream_printf(&noise, "; %d\n", random_below(&seed, 1000000));
    const char *text = stream_close(&noise, arena);
    visit(link_of(LINK_TO_PROGRAM, "long.karel", text));
    save_shared_file("Copy a link");
    DROP("shared/long.zip");
    assert_string_equal(typed(), text);
}

TEST(back_and_forward_follow_the_pages)
{
    visit("");
    click_on("karel/three-steps");
    type("KROK");
    click_on("Share");
    assert_int_equal(at, 2);
    go(-1);
    assert_string_equal(typed(), "KROK");
    go(1); /* That page has closed for good. */
    assert_int_equal(at, 1);
    go(-1);
    assert_int_equal(studio.pages.count, 1);
    go(1);
    assert_string_equal(typed(), "KROK");
    click_on("Share");
    click_on("go back");
    assert_int_equal(at, 1);
    click_on("go back");
    click_on("karel/the-early-turn");
    go(-2);
    assert_string_equal(typed(), "KROK");
}

TEST(a_link_waits_in_the_address_until_it_is_known_who_is_working)
{
    settle();
    assert_null(pupil_choose_name(&studio.pupil, "Petr"));
    assert_null(pupil_choose_name(&studio.pupil, "Jana"));
    visit(PROGRAM);
    assert_string_equal(history[at].text, PROGRAM);
    click_on("Petr");
    assert_string_equal(history[0].text, MINE);
    assert_int_equal(newest, 0);
    assert_true(file_exists(in_work("programs/dům.karel")) && !file_exists(in_work("../Jana/programs")));
}

int unit_main(void)
{
    arena = arena_new();
    const struct CMUnitTest tests[] = {
        CASE(the_links_of_the_first_release_open),
        CASE(a_link_that_is_cut_anywhere_is_told),
        CASE(a_changed_character_never_gives_another_program),
        CASE(what_mail_and_chat_add_does_no_harm),
        CASE(strange_links_get_a_message_and_write_nowhere_else),
        CASE(a_link_overwrites_nothing_and_adds_nothing_twice),
        CASE(a_link_has_nothing_of_the_teachers_and_no_answer),
        CASE(a_teacher_copies_the_link_to_her_exercise),
        CASE(with_no_site_or_too_much_for_a_link_sharing_gives_a_file),
        CASE(back_and_forward_follow_the_pages),
        CASE(a_link_waits_in_the_address_until_it_is_known_who_is_working),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(arena);
    return failures;
}
