/* C in the studio: stepping, the variables, the keyboard, and warnings as one types. */
#include "tests/support/studio_driver.h"

static const char HEADERS[] = "#include <karel.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n";
enum { HEADER_LINES = 4 };

static void open_c(const char *text)
{
    DROP(put("prog.c", arena_printf(arena, "%s%s", HEADERS, text)), put("yard.txt", ">....\n"));
}

static void open_main(const char *above, const char *body)
{
    open_c(arena_printf(arena, "%s\nvoid karel_main(void) {\n%s\n}\n", above, body));
}

static const Progress *now(void)
{
    assert_non_null(program_page()->app.player);
    return &program_page()->app.player->now.progress;
}

/* Counted from the first after the headers. */
static int lit_line(void)
{
    const TextBox *box = program_page()->box;
    assert_true(box->pane->highlight.lit.end > 0);
    return document_line_at(box->document, box->pane->highlight.lit.start) + 1 - HEADER_LINES;
}

static void step(int count)
{
    for (int i = 0; i < abs(count); i++)
        press_key(count > 0 ? SDLK_F7 : SDLK_F6);
}

static void set_breakpoint(int line)
{
    app_do(&program_page()->app, DO_TOGGLE_BREAKPOINT, line + HEADER_LINES);
}

static void run_to_end(void)
{
    step(!program_page()->app.player);
    press("End");
}

static void answer(const char *text)
{
    type(text);
    press_key(SDLK_RETURN);
}

#define assert_variables(text) assert_string_equal(zone("variables")->words, text " ")

static const char SUM[] = "int calls;\n"
                          "int twice(int n)\n"
                          "{\n"
                          "    calls++;\n"
                          "    return 2 * n;\n"
                          "}\n"
                          "void karel_main(void)\n"
                          "{\n"
                          "    int sum = 1, later;\n"
                          "    sum = twice(sum + 2);\n"
                          "    karel_step();\n"
                          "    printf(\"%d\\n\", sum);\n"
                          "}\n";

static void it_steps_line_by_line_and_back(__attribute__((unused)) void **state)
{
    static const int lines[] = {9, 10, 4, 5, 6, 11, 12};
    open_c(SUM);
    for (int i = 0; i < COUNT_OF(lines); i++) {
        step(1);
        assert_int_equal(lit_line(), lines[i]);
    }
    assert_true(title_has("paused at step 1") && !shows("output"));
    step(1);
    assert_says("output", "6");
    for (int i = COUNT_OF(lines) - 1; i >= 0; i--) {
        step(-1);
        assert_int_equal(lit_line(), lines[i]);
        assert_false(shows("output"));
    }
}

static void the_latest_change_is_lit(__attribute__((unused)) void **state)
{
    open_c(SUM);
    step(2);
    assert_variables("karel_main (line 14): sum=1* later=? global: calls=0");
    step(1);
    assert_variables("twice (line 8): n=3* karel_main (line 14): sum=1 later=? global: calls=0");
    step(1);
    assert_variables("twice (line 9): n=3 karel_main (line 14): sum=1 later=? global: calls=1*");
    step(3); /* The robot's step changes none. */
    assert_variables("karel_main (line 16): sum=6* later=? global: calls=1");
    step(-3);
    assert_says("variables", "sum=1* later=? global: calls=1");
}

static void over_and_out_go_by_calls(__attribute__((unused)) void **state)
{
    open_c(SUM);
    step(2);
    press("Over");
    assert_int_equal(lit_line(), 11);
    step(-3);
    assert_int_equal(lit_line(), 4);
    press("Out");
    assert_int_equal(lit_line(), 11);
}

static void a_breakpoint_stops_at_any_statement(__attribute__((unused)) void **state)
{
    static const int lines[] = {9, 5, 12};
    open_c(SUM);
    for (int i = 0; i < COUNT_OF(lines); i++)
        set_breakpoint(lines[i]);
    for (int i = 0; i < COUNT_OF(lines); i++) {
        press("Play");
        AWAIT(!player_is_moving(program_page()->app.player));
        assert_int_equal(lit_line(), lines[i]);
        assert_says("info", "breakpoint");
    }
}

static void each_kind_of_value_is_shown(__attribute__((unused)) void **state)
{
    static const char *const cases[][2] = {
        {"bool b = true; char c = 'a', e = '\\n'; unsigned u = -1;", "b=true* c='a' 97* e='\\n'* u=4294967295*"},
        {"double d = 2; float f = 0.1f; long long l = -5000000000;", "d=2.0* f=0.1* l=-5000000000*"},
        {"char s[9]; strcpy(s, \"žák\\n\"); const char *t = \"a\";", "t=→ \"a\"* s=\"žák\\n\"*"},
        {"char flags[3] = {0, 1, 1};", "flags[0]=0* flags[1]=1* flags[2]=1*"},
        {"int n = 2, a[n]; a[1] = 7;", "a[0]=? a[1]=7*"},
        {"int g[2][2] = {{1, 2}, {3, 4}};", "g[0][1]=2* g[1][0]=3*"},
        {"struct { int x; struct { bool on; } lamp; int b : 3; } p = {1, {0}, -2};", "p.x=1* p.lamp.on=false* p.b=-2*"},
        {"int n = 1, *p = &n, *none = NULL, *unset;", "p=→ n* none=NULL* unset=?"},
        {"int a[3] = {0}, *p = a + 2, *q = a;", "p=→ a[2]* q=→ a*"},
        {"struct { int x, y; } a[2] = {0}; int *p = &a[1].y;", "p=→ a[1].y*"},
        {"int *p = malloc(2 * sizeof *p); p[0] = 5;", "p=→* p[0]=5"},
        {"int *p = malloc(4); free(p);", "p=→ ?*"},
        {"struct N { int v; struct N *next; } *a = malloc(sizeof *a); a->v = 1; a->next = a;", "a->next=→ …"},
    };
    open_main("", "");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        replace_program(arena_printf(arena, "%svoid karel_main(void) {\nkarel_step();\n%s\nkarel_step();\n}\n", HEADERS,
                                     cases[i][0]));
        step(1);
        if (i == 0)
            set_breakpoint(4);
        press("End");
        assert_says("variables", cases[i][1]);
    }
}

static void large_data_and_deep_calls_show_what_matters(__attribute__((unused)) void **state)
{
    open_main("int big[1000][1000], row[5000]; void f(int n) { if (n) f(n - 1);\nelse row[4321] = 7;\nkarel_step(); }",
              "f(500);");
    set_breakpoint(2);
    run_to_end();
    step(1);
    assert_says("variables", "n=4 and 496 more calls: karel_main");
    assert_says("variables", "row[4321]=7*");
    assert_true(strlen(zone("variables")->words) < 10000);
}

static void unions_of_unions_take_no_time_to_show(__attribute__((unused)) void **state)
{
    const char *types = "typedef int U0;";
    for (int i = 0; i < 20; i++)
        types = arena_printf(arena, "%s typedef union { U%d a, b, c, d, e, f, g, h; } U%d;", types, i, i + 1);
    open_main(arena_printf(arena, "%s U20 many;", types), "int n = 1;\nkarel_step();");
    step(2);
    assert_says("variables", "n=1");
}

static void a_crash_leaves_the_variables_on_show(__attribute__((unused)) void **state)
{
    open_main("", "int marks[3];\nfor (int i = 0; i <= 3; i++)\nmarks[i] = i;");
    run_to_end();
    assert_says("error", "index 3 is outside");
    assert_says("variables", "i=3");
    assert_says("variables", "marks[2]=2");
}

static const char ASK[] = "int steps;\nprintf(\"How many? \");\nscanf(\"%d\", &steps);\n"
                          "for (int i = 0; i < steps; i++) karel_step();\nprintf(\"Done: %d\\n\", steps);";

static void scanf_asks_once_in_each_run(__attribute__((unused)) void **state)
{
    open_main("", ASK);
    press("Play");
    AWAIT(shows("keyboard"));
    assert_says("output", "How many?");
    answer("3");
    AWAIT(title_has("finished at step 3"));
    assert_says("output", "How many? 3\nDone: 3");
    player_seek(program_page()->app.player, 0);
    REPEAT_WHILE (now()->outcome != OUTCOME_RUNNING || now()->steps > 0)
        settle();
    REPEAT_WHILE (now()->outcome == OUTCOME_RUNNING) {
        step(1);
        assert_false(shows("keyboard"));
    }
    assert_says("output", "Done: 3");
    press("Restart");
    press("End");
    answer("1");
    assert_true(title_has("finished at step 1") && !shows("keyboard"));
}

static void a_step_waits_for_the_answer_and_can_be_taken_back(__attribute__((unused)) void **state)
{
    open_main("", ASK);
    REPEAT_WHILE (!shows("keyboard"))
        step(1);
    step(2);
    assert_true(shows("keyboard") && lit_line() == 5);
    step(-1);
    assert_false(shows("keyboard"));
    REPEAT_WHILE (!shows("keyboard"))
        step(1);
    answer("");
    assert_true(shows("keyboard")); /* as on a terminal */
    answer("2");
    assert_true(!shows("keyboard") && lit_line() == 6);
    assert_says("variables", "steps=2*");
}

static void getchar_reads_until_the_input_is_ended(__attribute__((unused)) void **state)
{
    open_main("", "int n = 0;\nwhile (getchar() != EOF) n++;\nprintf(\"%d bytes\", n);");
    run_to_end();
    answer("ab");
    answer("c");
    press("No more input");
    assert_says("output", "ab\nc\n5 bytes");
}

static void fopen_says_why_it_fails(__attribute__((unused)) void **state)
{
    open_main("", "if (!fopen(\"made.txt\", \"w\")) karel_step();");
    run_to_end();
    assert_true(title_has("finished at step 1") && !file_exists("made.txt"));
    assert_says("output", "fopen");
}

static void warnings_come_as_one_types_with_their_repairs(__attribute__((unused)) void **state)
{
    static const char *const cases[][3] = {
        {"while (karel_on_mark()); { karel_pick_mark(); }", "ends the 'while'", "()) { karel_pick"},
        {"int n = 0; if (n = 1) karel_step();", "one =", "n == 1"},
        {"printf(\"%5d\", 0.5);", "does not fit", "\"%f\""},
        {"puts(„a…“); puts(“it’s”);", "write \" in its place", "puts(\"a…\"); puts(\"it’s\");"},
    };
    open_main("", "");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        replace_program(arena_printf(arena, "%svoid karel_main(void) {\n%s\n}\n", HEADERS, cases[i][0]));
        assert_says(i < 3 ? "warning" : "error", cases[i][1]);
        assert_null(program_page()->app.player);
        press("repair");
        assert_non_null(strstr(typed(), cases[i][2]));
        assert_false(shows("problem"));
    }
}

static void a_failed_check_shows_the_end_of_the_run(__attribute__((unused)) void **state)
{
    write_program("c/counting", arena_printf(arena, "%svoid karel_main(void) {\nint n = 0;\n%s}\n", HEADERS,
                                             "for (;;) { n++; karel_step(); }\n"));
    press("Check");
    AWAIT(shows("error"));
    assert_int_equal(now()->outcome, OUTCOME_HIT_WALL);
}

int unit_main(void)
{
    arena = arena_new();
    const struct CMUnitTest tests[] = {
        CASE(it_steps_line_by_line_and_back),
        CASE(the_latest_change_is_lit),
        CASE(over_and_out_go_by_calls),
        CASE(a_breakpoint_stops_at_any_statement),
        CASE(each_kind_of_value_is_shown),
        CASE(large_data_and_deep_calls_show_what_matters),
        CASE(unions_of_unions_take_no_time_to_show),
        CASE(a_crash_leaves_the_variables_on_show),
        CASE(scanf_asks_once_in_each_run),
        CASE(a_step_waits_for_the_answer_and_can_be_taken_back),
        CASE(getchar_reads_until_the_input_is_ended),
        CASE(fopen_says_why_it_fails),
        CASE(warnings_come_as_one_types_with_their_repairs),
        CASE(a_failed_check_shows_the_end_of_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
