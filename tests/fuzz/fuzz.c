/* For libFuzzer. FUZZ names what the bytes are: one of the KINDS in fuzzing.py. */
#include "compiler/c/c.h"
#include "runtime/run/report.h"
#include "tests/fuzz/boxing.h"
#include "tests/fuzz/carrying.h"
#include "tests/fuzz/editing.h"
#include "tests/fuzz/grading.h"
#include "tests/support/support.h"
#include "tools/school/exercise/exercise.h"
#include "tools/school/pattern/sequence.h"

#include <assert.h>
#include <stdint.h>
#include <stdlib.h>

static Result run_as(Tree *tree, Setup *setup, Optimise optimise)
{
    compile_code(tree, setup, false, optimise);
    assert(setup->program.code && "libtcc accepts whatever parses");
    setup->program.code->tables.may_loop = false; /* or so short a run would be watched, and never reach its region */
    const World *world = tree->world;
    if (!world)
        world = world_read_any(source_of_text(setup->arena, "world",
                                              tree->language == KAREL_LANGUAGE_KAREL ? ".2.X\n>..1\n" : ".o*X\n>o.o\n"),
                               &setup->diagnostics);
    return result_of_running(setup->arena, machine_new(setup->arena), &setup->program, world,
                             (Limits){.max_steps = 2000, .max_depth = 200}, (Goals){0});
}

static void try_program(const Source *source, Language language, Setup *setup)
{
    Compilation compilation = {.front = {.language = 1 + (int)language, .entry_optional = true}};
    front_tints(setup->arena, source, language);
    try_editing(source, language);
    front_parse(source, (FrontOptions){0}, &(Diagnostics){.arena = setup->arena});
    Tree *tree = compile_source(&compilation, source, setup);
    if (!tree)
        return;
    if (tree->dictionary)
        tree->entry = tree->procedures.items[0];
    generate_file(setup->arena, tree, (GenerateOptions){.debug = true});
    Result plain = run_as(tree, setup, OPTIMISE_OFF);
    Result fast = run_as(tree, setup, OPTIMISE_ON);
    assert(plain.outcome == fast.outcome && plain.line == fast.line && plain.steps == fast.steps &&
           plain.actions == fast.actions && worlds_equal(plain.world, fast.world));
}

static void try_world(const Source *source, Language language, Setup *setup)
{
    Arena *arena = setup->arena;
    const World *world = world_read(source, language, &setup->diagnostics);
    world_read_any(source, &setup->diagnostics);
    world_read_goal(source, world ? world : world_default(arena, language), &setup->diagnostics);
    if (!world)
        return;
    const char *texts[] = {world_text(arena, world),
                           project_city_start(source) ? NULL : world_rewrite(arena, source, world)};
    for (int i = 0; i < COUNT_OF(texts) && texts[i]; i++)
        assert(
            worlds_equal(world, world_read(source_of_text(arena, "again", texts[i]), language, &setup->diagnostics)));
}

static void check_reads_back(const World *world, Setup *setup)
{
    const Source *text = source_of_text(setup->arena, "again", world_text(setup->arena, world));
    assert(worlds_equal(world, world_read(text, world->language, &setup->diagnostics)));
}

/* Every world of a pattern, and every smaller one made from it, is one that a file could hold. */
static void try_pattern(const Source *source, Setup *setup)
{
    enum { WORLDS = 4, ATTEMPTS = 12, LARGEST_AREA = 3000 };
    const Pattern *pattern = pattern_read(source, &setup->diagnostics);
    if (!pattern || pattern->largest[AXIS_COLUMNS] * pattern->largest[AXIS_ROWS] > LARGEST_AREA)
        return;
    Sequence *sequence = sequence_new(setup->arena, pattern, WORLDS / 2, WORLDS);
    const Builder *built = NULL;
    for (int i = 0; i < WORLDS && (built = sequence_built(sequence, i)); i++) {
        check_reads_back(&built->world, setup);
        Shrinker *shrinker = shrinker_new(setup->arena, built);
        bool smaller = false;
        for (int attempt = 0; attempt < ATTEMPTS && (built = shrinker_next(shrinker, &smaller)); attempt++) {
            if (smaller)
                check_reads_back(&built->world, setup);
            if (smaller && attempt % 3 == 2)
                shrinker_accept(shrinker);
        }
    }
}

static bool same_texts(Texts one, Texts other)
{
    bool same = one.count == other.count;
    for (int i = 0; same && i < one.count; i++)
        same = strcmp(one.items[i], other.items[i]) == 0;
    return same;
}

/* Settings mean the same without their comments, and after each text has been written back. */
static void try_settings(const Source *source, Setup *setup)
{
    Arena *arena = setup->arena;
    ExerciseSettings settings = exercise_settings_read(source, &setup->diagnostics);
    const char *texts[] = {exercise_settings_without_comments(arena, source->text), source->text};
    for (int i = 0; i < TEXT_KINDS * TEXT_LANGUAGES; i++)
        texts[1] =
            exercise_settings_rewrite(arena, texts[1], exercise_settings_text_key(i % TEXT_KINDS, i / TEXT_KINDS),
                                      settings.texts[i % TEXT_KINDS][i / TEXT_KINDS]);
    for (int i = 0; i < COUNT_OF(texts) && !setup->diagnostics.errors; i++) {
        ExerciseSettings again = exercise_settings_read(source_of_text(arena, "again", texts[i]), &setup->diagnostics);
        assert(!setup->diagnostics.errors && again.points == settings.points && again.language == settings.language);
        for (int j = 0; j < TEXT_KINDS * TEXT_LANGUAGES; j++)
            assert(same_texts(again.texts[j % TEXT_KINDS][j / TEXT_KINDS],
                              settings.texts[j % TEXT_KINDS][j / TEXT_KINDS]));
    }
}

/* All that is done with C outside the box. A program can put any words into its compiler's log. */
static void try_c(const Source *source, Setup *setup)
{
    c_prepare(source, &setup->diagnostics);
    c_uses(source);
    const char *log = arena_printf(setup->arena, "<string>:2: error: ';' expected (got \"n\")\n%s", source->text);
    c_report(source, &(CReport){log, .failed = true, .starts_wrongly = true}, &setup->diagnostics);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const char *kind = getenv("FUZZ");
    assert(kind);
    if (strcmp(kind, "protocol") == 0) {
        try_protocol((const char *)bytes, size);
        return 0;
    }
    if (strcmp(kind, "image") == 0 || strcmp(kind, "host") == 0) {
        (strcmp(kind, "image") == 0 ? try_image : try_host_calls)(bytes, size);
        return 0;
    }
    if (strcmp(kind, "link") == 0 || strcmp(kind, "work") == 0) {
        (strcmp(kind, "link") == 0 ? try_link : try_work)((const char *)bytes, size);
        return 0;
    }
    Setup *setup = setup_new();
    const Source *source =
        source_decode("input", arena_copy(setup->arena, bytes, size), size, NULL, &setup->diagnostics);
    if (source && strcmp(kind, "world") == 0) {
        try_world(source, KAREL_LANGUAGE_KAREL, setup);
        try_world(source, KAREL_LANGUAGE_ROBOTIN, setup);
    } else if (source && strcmp(kind, "pattern") == 0) {
        try_pattern(source, setup);
    } else if (source && strcmp(kind, "settings") == 0) {
        try_settings(source, setup);
    } else if (source && strcmp(kind, "repair") == 0) {
        try_repair(source, "three-steps", setup);
        try_repair(source, "01-primera-luz", setup);
    } else if (source && strcmp(kind, "choices") == 0) {
        try_choices(source, setup);
    } else if (source && strcmp(kind, "c") == 0) {
        try_c(source, setup);
    } else if (source) {
        try_program(source, strcmp(kind, "karel") == 0 ? KAREL_LANGUAGE_KAREL : KAREL_LANGUAGE_ROBOTIN, setup);
    }
    char *printed = NULL;
    size_t printed_size = 0;
    FILE *out = open_memstream(&printed, &printed_size);
    diagnostics_print(&setup->diagnostics, out);
    json_print(json_of_diagnostics(&setup->diagnostics), out);
    fclose(out);
    assert(!strchr(arena_adopt(setup->arena, printed), '\033'));
    setup_free(setup);
    return 0;
}
