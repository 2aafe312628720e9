#include "tests/fuzz/boxing.h"

#include "compiler/emit/c_library.h"
#include "tools/box/generator.h"
#include "tools/box/parts.h"

#include <assert.h>

enum { LINES = 100, SMALL_STACK = 1 << 16, FEW_INSTRUCTIONS = 20000, STEPS_BEFORE_SNAPSHOT = 20, FEW_STEPS = 400 };

static const char SAMPLE[] =
    "#include <karel.h>\n#include <stdarg.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
    "typedef struct node { char name[3]; int bits : 3; double x; struct node *next; } Node;\n"
    "int large[100], small[2] = {1, 2};\n"
    "static const char *const world[] = {\">.\\n\", 0};\n"
    "const struct karel_about karel_about = {0, 1, world};\n"
    "Node twice(Node node) { node.x *= 2; return node; }\n"
    "int first(int count, ...) { va_list list; va_start(list, count); return va_arg(list, int); }\n"
    "void karel_main(void) {\n"
    "    Node *list = calloc(2, sizeof *list), node = twice(*list);\n"
    "    int (*call)(int, ...) = first; void *label = &&end;\n"
    "    for (int i = 1; i < 3; i++) { short row[i]; row[0] = large[i * 40] = call(1, small[i - 1]) / i; }\n"
    "    node.bits = 1; list[1] = node; karel_turn_left(); printf(\"%s %f\", node.name, node.x); free(list);\n"
    "    goto *label; end:;\n"
    "}\n";

#define FUNCTION_NAME(Type, name, parameters) #name ", "

/* Its input is the script. Each result joins the values that later calls can choose from. */
static const char CALLER[] =
    "#include <ctype.h>\n#include <karel.h>\n#include <math.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
    "#include <string.h>\n#include <time.h>\n"
    "void *functions[] = {" EACH_C_FUNCTION(
        FUNCTION_NAME) "};\n"
                       "char large[3000], text[40];\n"
                       "void *gone(void) { char array[8]; return array; }\n"
                       "void karel_main(void) {\n"
                       "    char unset[20], full[4] = \"abcd\", buffer[100] = \"12 ab,-3.5e2\";\n"
                       "    void *values[32] = {0, (void *)1, (void *)3, (void *)40, (void *)-1, (void *)0x7fffffff, "
                       "large, large + 2999,\n"
                       "        text, text, text + 40, unset, full, buffer, buffer - 1, malloc(9), gone(), stdin, "
                       "stdout, values, strcmp,\n"
                       "        \"%d%s%n\", \"%*.*f %5[^,]%c\", (void *)0x7fe0000000000000, (void "
                       "*)0x3fe0000000000000};\n"
                       "    fgets(text, sizeof text, stdin);\n"
                       "    for (int function, next = 25; (function = getchar()) != EOF; next = (next + 1) % 32) {\n"
                       "        void *a[6];\n"
                       "        for (int i = 0; i < 6; i++) a[i] = values[getchar() & 31];\n"
                       "        void *(*call)() = functions[function % (sizeof functions / sizeof *functions)];\n"
                       "        values[next] = call(a[0], a[1], a[2], a[3], a[4], a[5]);\n"
                       "    }\n"
                       "}\n";

static const BoxOptions OPTIONS = {.watched = true, .by_statement = true, .has_keyboard = true};

static Bytes image_of(Arena *arena, const char *text)
{
    Stream log = {0};
    Bytes image = box_generate(arena, text, box_all_headers(arena, (BoxHeaders){0}), &log);
    stream_close(&log, arena);
    assert(image.start);
    return image;
}

/* The stack is cut short, since a sanitizer takes long over 64 MiB. */
static bool load(Setup *setup, Bytes image)
{
    Boxed *boxed = boxed_load(setup->arena, image, LINES, OPTIONS, &(CReport){0});
    if (!boxed || boxed->stack_end > 1 << 20 || boxed->functions[boxed->main].parameters > SMALL_STACK / 2)
        return false;
    boxed->heap_start = boxed->stack_end + SMALL_STACK;
    setup->program = (Program){.source = source_of_text(setup->arena, "input", ""), .written_in_c = true};
    boxed_describe(boxed, &setup->program, &setup->diagnostics);
    return true;
}

static void look_into(Arena *arena, const Machine *machine)
{
    for (int call = BOX_GLOBALS; call < box_call_count(machine); call++) {
        BoxVariable *variables = NULL;
        int count = box_variables(arena, machine, call, &variables);
        assert(call == BOX_GLOBALS || strlen(box_call(machine, call).function) < SIZE_MAX);
        for (int i = 0; i < count; i++) {
            arena_copy(arena, variables[i].memory.bytes, (size_t)variables[i].memory.size);
            arena_copy(arena, variables[i].memory.set, (size_t)variables[i].memory.size);
        }
    }
}

static void run(Machine *machine, const Program *program)
{
    Arena *arena = arena_new();
    const World *world = world_default(arena, program->language);
    machine_start(machine, program, world, (Limits){.max_steps = FEW_STEPS, .max_depth = 50});
    box_of(machine)->state.left = FEW_INSTRUCTIONS;
    box_of(machine)->state.overtime = INT32_MAX / 2;
    machine_run(machine, STEPS_BEFORE_SNAPSHOT, NULL, NULL);
    Snapshot snapshot = {0};
    snapshot_take(&snapshot, machine);
    machine_run(machine, FEW_STEPS, NULL, NULL);
    snapshot_restore(&snapshot, machine);
    snapshot_drop(&snapshot);
    result_of(arena, program, machine_run(machine, FEW_STEPS, NULL, NULL), world, (Goals){0});
    look_into(arena, machine);
    arena_free(arena);
}

void try_image(const uint8_t *bytes, size_t size)
{
    static Arena *kept;
    static Bytes sound;
    if (!kept)
        sound = image_of(kept = arena_new(), SAMPLE);
    Setup *setup = setup_new();
    char *image = arena_copy(setup->arena, sound.start, sound.size);
    for (size_t i = 0; i + 3 <= size; i += 3)
        image[(bytes[i] | (size_t)bytes[i + 1] << 8) % sound.size] = (char)bytes[i + 2];
    if (load(setup, (Bytes){image, sound.size - (size % 3 == 2 ? bytes[size - 1] : 0)}))
        run(machine_new(setup->arena), &setup->program);
    setup_free(setup);
}

void try_host_calls(const uint8_t *bytes, size_t size)
{
    static Setup *setup;
    static Machine *machine;
    if (!setup) {
        setup = setup_new();
        bool loaded = load(setup, image_of(setup->arena, CALLER));
        assert(loaded);
        machine = machine_new(setup->arena);
    }
    box_forget_input(&setup->program);
    stream_write(&boxed_of(&setup->program)->console->typed, bytes, size);
    box_end_input(&setup->program);
    run(machine, &setup->program);
}
