/* Karel in Czech, English and Spanish. In these texts, '/' ends a line. */
#include "compiler/front/karel_syntax.h"
#include "tests/support/unit.h"
#include "tools/edit/edit.h"

static Arena *arena;
static const char *file_name, *taught;

static char *with_each(const char *text, char from, char to)
{
    char *copy = arena_text(arena, text);
    for (char *at = copy; (at = strchr(at, from)); at++)
        *at = to;
    return copy;
}

static Analysis *analysed(const char *text)
{
    const Source *source = source_of_text(arena, file_name, with_each(text, '/', '\n'));
    return edit_analyse(arena, source, (FrontOptions){.entry_optional = true, .taught = taught});
}

static const char *changed(const Analysis *analysis, Change change)
{
    return with_each(edit_apply(arena, edit_tree(analysis)->source, &change, 1), '\n', '/');
}

/* Or why not. */
static const char *translated(const char *text, Tongue tongue)
{
    Analysis *analysis = analysed(text);
    Translation translation = edit_translate(analysis, tongue);
    return translation.refusal ? translation.refusal : changed(analysis, translation.change);
}

static const char *only_error(const char *text)
{
    const Diagnostics *found = edit_diagnostics(analysed(text));
    if (found->errors != 1)
        fail_msg("%d errors in %s", found->errors, text);
    return diagnostic_summary(arena, diagnostics_first_error(found));
}

static const char *repaired(const char *text)
{
    Analysis *analysis = analysed(text);
    Problems problems = edit_problems(analysis);
    ARRAY_EACH (const Problem, problem, problems)
        if (problem->repairs.count > 0)
            return changed(analysis, problem->repairs.items[0].change);
    return "no repair";
}

static const char *offered(const char *text)
{
    WordList words = edit_complete(analysed(text), (int)strlen(text)).words;
    const char *list = "";
    ARRAY_EACH (const Word, word, words)
        list = arena_printf(arena, "%s%s,", list, word->text);
    return list;
}

static const char *entered(const char *text)
{
    Analysis *analysis = analysed(text);
    return changed(analysis, edit_enter(analysis, (int)strlen(text)));
}

#define assert_has(text, part) assert_string_equal(strstr(text, part) ? (part) : (text), part)

static void assert_read_as(const char *text, Language language, Tongue tongue)
{
    Analysis *analysis = analysed(text);
    assert_int_equal(edit_diagnostics(analysis)->errors, 0);
    assert_int_equal(edit_tree(analysis)->language, language);
    if (language == KAREL_LANGUAGE_KAREL)
        assert_int_equal(edit_tongue(analysis), tongue);
}

TEST(names_may_be_words_of_another_tongue)
{
    file_name = "a.txt";
    assert_read_as("STEP/STEP/STEP/END/PRIKAZ STEP/KONEC/PRIKAZ END/KONEC", KAREL_LANGUAGE_KAREL, TONGUE_CS);
    assert_read_as("AVANZA/  KROK/KONEC/LEFT/  AVANZA/KONEC", KAREL_LANGUAGE_KAREL, TONGUE_CS);
    assert_read_as("KROK/DEFINE KROK/STEP/END", KAREL_LANGUAGE_KAREL, TONGUE_EN);
    assert_read_as("avanza/avanza", KAREL_LANGUAGE_KAREL, TONGUE_ES);
    assert_read_as("a/aprende a/avanza/fin/a/a", KAREL_LANGUAGE_KAREL, TONGUE_ES);
    assert_read_as("avanza/avanza/avanza: a", KAREL_LANGUAGE_ROBOTIN, 0);
    assert_read_as("(/repeat 4/) a", KAREL_LANGUAGE_ROBOTIN, 0);
    assert_has(only_error("PRIKAZ STEP/KROK/KONEC/STEP/STEP/STEP/STEP/POLOS"), "did you mean 'POLOZ'");
    file_name = "a.K99";
    assert_has(only_error("STEP"), "did you mean 'KROK'");
}

TEST(a_text_that_shows_no_tongue_is_in_the_users)
{
    assert_read_as("; KROK", KAREL_LANGUAGE_KAREL, TONGUE_EN);
    assert_string_equal(repaired("forward"), "STEP");
    assert_string_equal(repaired("KROKK"), "KROK");
    messages_use_language("es");
    assert_read_as("STOP", KAREL_LANGUAGE_KAREL, TONGUE_ES);
    assert_string_equal(edit_commands(analysed("")).items[0].text, "AVANZA");
    assert_string_equal(edit_commands(analysed("polož")).items[0].text, "krok");
}

TEST(a_line_of_another_tongue_gets_one_error_and_its_translation)
{
    static const char *const lines[] = {
        "OPAKUJ 2", "  KROK",  "  VLEVO-VBOK", "AŽ JE DOMOV", "KDYŽ NENÍ SEVER", "  POLOŽ",  "JINAK",
        "  ZVEDNI", "KONEC",   "RYCHLE",       "  A",         "POMALU",          "PŘÍKAZ A", "  DOKUD JE ZNAČKA",
        "    KROK", "  KONEC", "KONEC"};
    for (int pair = 0; pair < TONGUE_COUNT * TONGUE_COUNT; pair++)
        for (int odd = 0; odd < COUNT_OF(lines); odd++) {
            const char *right = "";
            const char *mixed = "";
            for (int i = 0; i < COUNT_OF(lines); i++) {
                const char *own = karel_in_tongue(arena, lines[i], pair / TONGUE_COUNT);
                const char *other = karel_in_tongue(arena, lines[i], pair % TONGUE_COUNT);
                right = arena_printf(arena, "%s%s/", right, own);
                mixed = arena_printf(arena, "%s%s/", mixed, i == odd ? other : own);
            }
            if (strcmp(right, mixed) == 0)
                continue;
            assert_has(only_error(mixed), "must keep to one language");
            assert_string_equal(repaired(mixed), right);
        }
    assert_string_equal(repaired("STEP/KROK"), "STEP/STEP");
    assert_string_equal(repaired("KROK/STEP"), "KROK/KROK");
}

TEST(errors_and_repairs_are_in_the_files_tongue)
{
    static const char *const cases[][3] = {
        {"REPEAT 4/  STEP", "'REPEAT 4' has no END", "REPEAT 4/  STEP/END"},
        {"step/stpe", "did you mean 'STEP'", "step/step"},
        {"WHILE NO WALL/STEP/END", "did you mean 'NOT WALL'", "WHILE NOT WALL/STEP/END"},
        {"IF THERE IS A MARK/PICK/END", "did you mean 'MARK'", "IF MARK/PICK/END"},
        {"STEP 3/PUT", "between 'REPEAT 3' and 'END'", "REPEAT 3/  STEP/END/PUT"},
        {"STEP/RIGHT", "three times LEFT is a right turn, and DEFINE", "STEP/REPEAT 3/  LEFT/END"},
        {"IF WALL/END/ELSE/END", "the END above has already ended the IF", "IF WALL/ELSE/END"},
        {"UNTIL WALL/  STEP/END", "did you mean 'WHILE NOT WALL'", "WHILE NOT WALL/  STEP/END"},
        {"put/step step, right", "a line of its own", "put/step/step/right"},
        {"IF WATER/END", "WALL, MARK, FACING NORTH", "no repair"},
        {"STEP/KONEC TANCE", "write 'DEFINE KONEC TANCE'", "no repair"},
        {"SI HAY PARED/PON/SI NO/PON/FIN", "did you mean 'SINO'", "SI HAY PARED/PON/SINO/PON/FIN"},
        {"SI MIRA NORTE/FIN", "did you mean 'MIRA AL NORTE'", "SI MIRA AL NORTE/FIN"},
        {"aprender A/fin/A/pon", "did you mean 'APRENDE A'", "aprende A/fin/A/pon"},
        {"REPITE/PON/HASTA QUE HAYA PARED", "did you mean 'HAY PARED'", "REPITE/PON/HASTA QUE HAY PARED"},
        {"SI HAY PARED Y HAY MARCA/FIN", "'SI HAY PARED', and inside it 'SI HAY MARCA'", "no repair"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_has(only_error(cases[i][0]), cases[i][1]);
        assert_string_equal(repaired(cases[i][0]), cases[i][2]);
    }
    /* These are slips, and no other Karel's program. */
    assert_string_equal(repaired("STEP/PICK UP/TURN LEFT/PUT MARK"), "STEP/PICK/TURN LEFT/PUT MARK");
}

TEST(a_count_typed_without_shift_is_repaired)
{
    assert_has(only_error("opakuj í/krok/konec"), "hold Shift to type 9");
    assert_string_equal(repaired("opakuj í/krok/konec"), "opakuj 9/krok/konec");
    assert_string_equal(repaired("OPAKUJ +Ě krát/KONEC"), "OPAKUJ 12/KONEC");
    assert_string_equal(repaired("repeat ščřžýá/end/repeat +é/end"), "repeat 345678/end/repeat +é/end");
    assert_string_equal(repaired("OPAKUJ čtyři/KONEC"), "no repair");
    assert_null(strstr(only_error("OPAKUJ 9999999999/KONEC"), "2147483647"));
}

TEST(typing_is_helped_in_the_files_tongue)
{
    assert_string_equal(entered("while not wall"), "while not wall/  /end");
    assert_string_equal(entered("RÁPIDO"), "RÁPIDO/  /LENTO");
    assert_string_equal(entered("IF MARK/  PICK/  ELSE"), "IF MARK/  PICK/ELSE/  ");
    assert_string_equal(offered("STEP/P"), "PUT,PICK,");
    assert_string_equal(offered("IF NOT F"), "NOT FACING NORTH,NOT FACING SOUTH,NOT FACING WEST,NOT FACING EAST,");
    assert_string_equal(offered("pon/si ca"), "está en casa,no está en casa,");
    assert_string_equal(offered("REPITE/HA"), "HASTA QUE ,");
    assert_string_equal(offered("REPITE/HASTA QUE NO HAY "), "NO HAY PARED,NO HAY MARCA,");
    assert_has(edit_mention(analysed("REPEAT 2/END"), 0).word.help, "up to END");
}

TEST(a_level_advises_only_what_has_been_taught)
{
    taught = "KROK\nVLEVO-VBOK";
    assert_string_equal(offered("STEP/"), "STEP,LEFT,");
    assert_string_equal(repaired("STEP/STEP 3"), "STEP/STEP/STEP/STEP");
    assert_string_equal(repaired("STEP/RIGHT"), "STEP/LEFT/LEFT/LEFT");
    static const char *const slips[] = {"STEP/STEP 3", "STEP/RIGHT", "STEP/JUMP", "STEP/NOT WALL", "STEP/DONE"};
    for (int i = 0; i < COUNT_OF(slips); i++) {
        const char *error = only_error(slips[i]);
        assert_true(!strstr(error, "REPEAT") && !strstr(error, "DEFINE") && !strstr(error, "WHILE") &&
                    !strstr(error, "STOP"));
    }
    taught = "KROK\nDOKUD NENÍ ZEĎ";
    assert_string_equal(offered("WHILE "), "WALL,NOT WALL,");
    assert_has(only_error("WHILE WATER/END"), "can ask WALL, or");
    file_name = "a.robotin";
    taught = "a\nd";
    assert_string_equal(offered("a "), "a,d,");
    assert_string_equal(only_error("a3"), "Robotín does not know 'a3'; Robotín has no loops or counts: write it again");
    assert_has(only_error("a salta"), "the cards have");
}

TEST(only_a_level_warns_of_an_empty_block)
{
    assert_int_equal(edit_problems(analysed("REPEAT 9//END/STEP")).count, 0);
    taught = "KROK\nOPAKUJ 9";
    Analysis *analysis = analysed("REPEAT 9//END/STEP");
    Problems problems = edit_problems(analysis);
    assert_int_equal(problems.count, 1);
    assert_has(problems.items[0].diagnostic->message, "nothing is between 'REPEAT 9' and 'END'");
    assert_true(edit_is_unfinished(analysis, problems.items, (int)strlen("REPEAT 9/")));
    assert_false(edit_is_unfinished(analysis, problems.items, (int)strlen("REPEAT 9//END/STEP")));
}

TEST(snippets_keep_their_names)
{
    assert_string_equal(karel_in_tongue(arena, "NENÍ ZEĎ", TONGUE_ES), "NO HAY PARED");
    assert_string_equal(karel_in_tongue(arena, "KDYŽ … JINAK", TONGUE_EN), "IF … ELSE");
    assert_string_equal(karel_in_tongue(arena, "PŘÍKAZ KROK ZPĚT ; KROK\n  AŽ KE ZDI\nKONEC\n", TONGUE_EN),
                        "DEFINE KROK ZPĚT ; KROK\n  AŽ KE ZDI\nEND\n");
}

TEST(a_translation_keeps_the_style_or_is_refused)
{
    assert_string_equal(translated("Opakuj 4-krát ; KROK/ vlevo vbok/AZ  DOMOV", TONGUE_ES),
                        "Repite 4 veces ; KROK/ izquierda/HASTA QUE ESTÁ EN CASA");
    assert_string_equal(translated("if wall/put/else/end", TONGUE_CS), "když je zeď/polož/jinak/konec");
    assert_string_equal(translated("DVA/ KROK/KONEC", TONGUE_EN), "DVA/ STEP/END");
    assert_has(translated("PRIKAZ Left/KONEC/left", TONGUE_EN), "'Left' is one of the new words");
    assert_has(translated("KROK/SKOK", TONGUE_EN), "errors");
    assert_has(translated("PON/ KROK/KONEC", TONGUE_ES), "'PON' is one of the new words");
    assert_has(translated("IF ONLY/ KROK/KONEC", TONGUE_EN), "would be read differently");
    file_name = "a.K99";
    assert_has(translated("DVA/ KROK/KONEC", TONGUE_EN), "stays in Czech");
}

/* Random programs, in any tongue, with names and comments that look like keywords. */

static const char *const names[] = {"KE ZDI", "step back", "KROK 2", "SI PUEDES", "AŽ KE ZDI",
                                    "Řada",   "END OF IT", "PUT",    "fin"};
static unsigned seed;

static int below(int count)
{
    return random_below(&seed, count);
}

typedef struct {
    Stream out;
    Tongue tongue;
    int name_count;
} Author;

static void write_line(Author *self, const char *code)
{
    static const char *const ends[] = {"", "", " ; KROK, STEP", "\t# fin", "\n", "\n; KONEC"};
    stream_printf(&self->out, "%*s%s%s\n", below(4), "", code, ends[below(COUNT_OF(ends))]);
}

static void write_statement(Author *self, LineKind kind, int value)
{
    const char *text =
        karel_statement(arena, self->tongue, (Meaning){.kind = kind, .negated = below(2), .value = value});
    write_line(self, below(3) ? text : unicode_key(arena, text, strchr(text, '\0')));
}

static int any_sense(void)
{
    return karel_senses[below(SENSE_HOME + 1)].value;
}

static void write_body(Author *self, int depth);

static void write_block(Author *self, LineKind kind, int depth)
{
    if (kind == LINE_REPEAT)
        write_statement(self, kind, FOREVER + below(12));
    else
        write_statement(self, kind, kind == LINE_HURRY ? 0 : any_sense());
    write_body(self, depth);
    if (kind == LINE_IF && below(2)) {
        write_statement(self, LINE_ELSE, 0);
        write_body(self, depth);
    }
    if (line_is_loop(kind) && below(2))
        write_statement(self, LINE_UNTIL, any_sense());
    else
        write_statement(self, kind == LINE_HURRY ? LINE_SLOW : LINE_END, 0);
}

static void write_body(Author *self, int depth)
{
    static const Action actions[] = {ACTION_STEP, ACTION_TURN_LEFT, ACTION_PUT, ACTION_PICK, ACTION_STOP};
    for (int left = 1 + below(3); left > 0; left--) {
        LineKind kind = LINE_NAME + below(depth > 0 ? LINE_HURRY : 2);
        if (kind == LINE_NAME && self->name_count > 0)
            write_line(self, names[below(self->name_count)]);
        else if (kind <= LINE_DEFINE)
            write_statement(self, LINE_ACTION, (int)actions[below(COUNT_OF(actions))]);
        else
            write_block(self, kind, depth - 1);
    }
}

/* The last two names are keywords in English and in Spanish. */
static int most_names(Tongue tongue)
{
    static const int unfit[] = {[TONGUE_EN] = 2, [TONGUE_ES] = 1};
    return COUNT_OF(names) - unfit[tongue];
}

static const char *random_program(Author *self)
{
    write_statement(self, LINE_ACTION, ACTION_STEP);
    write_body(self, 3);
    for (int i = 0; i < self->name_count; i++) {
        const char *keyword = karel_statement(arena, self->tongue, (Meaning){.kind = LINE_DEFINE});
        write_line(self, arena_printf(arena, "%s %s", keyword, names[i]));
        write_body(self, 1);
        write_statement(self, LINE_END, 0);
    }
    return stream_close(&self->out, arena);
}

static void describe_test(Stream *out, const Test *test)
{
    stream_printf(out, "<%d %d>", test ? (int)test->sense : -1, test && test->negated);
}

static void describe_list(Stream *out, const Node *node)
{
    for (; node; node = node->next) {
        stream_printf(out, "(%d at %d ", node->kind, node->place.line);
        if (node->kind == NODE_COMMENT && node->place.start) {
            stream_write(out, node->place.start, (size_t)node->place.length);
        } else if (node->kind == NODE_ACTION) {
            stream_printf(out, "%d", node->action);
        } else if (node->kind == NODE_CALL) {
            stream_printf(out, "%d %.*s", node->callee->index, node->place.length, node->place.start);
        } else if (node_is_block(node)) {
            stream_printf(out, "%d", node->block->count);
            describe_test(out, node->block->test);
            describe_list(out, node->block->body);
            describe_test(out, node->block->until);
            describe_list(out, node->block->otherwise);
        }
        stream_byte(out, ')');
    }
}

/* The tree with its names, and every comment, of which the tree has only those that stand alone. */
static const char *described(const Analysis *analysis)
{
    const Tree *tree = edit_tree(analysis);
    Stream out = {0};
    for (int i = 0; i <= tree->procedures.count; i++) {
        const Procedure *procedure = tree_procedure(tree, i);
        stream_put(&out, procedure == tree->main ? "" : span_copy(arena, procedure->name));
        describe_list(&out, procedure->comments);
        describe_list(&out, procedure->body);
    }
    for (const char *at = tree->source->text; (at = strpbrk(at, ";#")); at += strcspn(at, "\n"))
        stream_write(&out, at, strcspn(at, "\n"));
    return stream_close(&out, arena);
}

TEST(translating_keeps_the_tree_the_names_and_the_comments)
{
    for (unsigned trial = 0; trial < 300; trial++) {
        seed = trial;
        Author author = {.tongue = trial % TONGUE_COUNT};
        author.name_count = below(most_names(author.tongue) + 1);
        const char *text = random_program(&author);
        assert_read_as(text, KAREL_LANGUAGE_KAREL, author.tongue);
        for (Tongue tongue = 0; tongue < TONGUE_COUNT; tongue++) {
            const char *result = translated(text, tongue);
            bool clashes = tongue != author.tongue && author.name_count > most_names(tongue);
            if (clashes) {
                assert_has(result, "is one of the new words");
                continue;
            }
            assert_read_as(result, KAREL_LANGUAGE_KAREL, tongue);
            assert_string_equal(described(analysed(result)), described(analysed(text)));
        }
    }
}

static int start(__attribute__((unused)) void **state)
{
    arena = arena_new();
    file_name = "a.karel";
    taught = NULL;
    return 0;
}

static int finish(__attribute__((unused)) void **state)
{
    messages_use_language("en");
    arena_free(arena);
    return 0;
}

#define EACH(test) cmocka_unit_test_setup_teardown(test, start, finish)

int unit_main(void)
{
    const struct CMUnitTest tests[] = {
        EACH(names_may_be_words_of_another_tongue),
        EACH(a_text_that_shows_no_tongue_is_in_the_users),
        EACH(a_line_of_another_tongue_gets_one_error_and_its_translation),
        EACH(errors_and_repairs_are_in_the_files_tongue),
        EACH(a_count_typed_without_shift_is_repaired),
        EACH(typing_is_helped_in_the_files_tongue),
        EACH(a_level_advises_only_what_has_been_taught),
        EACH(only_a_level_warns_of_an_empty_block),
        EACH(snippets_keep_their_names),
        EACH(a_translation_keeps_the_style_or_is_refused),
        EACH(translating_keeps_the_tree_the_names_and_the_comments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
