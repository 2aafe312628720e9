/* What a boxed program can call: the robot's commands, and the C library apart from streams.c and maths.c.
 *
 * A function here reaches the program's memory only through box_reading, box_writing, box_copy and box_text, which
 * check it and count its cost. None asks the system anything, and none uses a part of the host's library that differs
 * from one system to another. A command that pauses the run is called again when that goes on. */
#include "runtime/base/commands.h"
#include "tools/box/parts.h"

#include <stdlib.h>

enum { INSTRUCTIONS_A_CALL = 8, INSTRUCTIONS_A_TICK = 10, TICKS_A_SECOND = 1000000, FIRST_SECOND = 946684800 };

/* The robot. */

#define HOST_ACTION(constant, name, ...)    \
    HOST(karel_do_##name)                   \
    {                                       \
        karel_inline_##name(box_line(box)); \
        return 0;                           \
    }

#define HOST_SENSE(constant, name, ...)            \
    HOST(karel_do_##name)                          \
    {                                              \
        return karel_inline_##name(box_line(box)); \
    }

EACH_ACTION(HOST_ACTION)
EACH_SENSE(HOST_SENSE)
HOST_SENSE(, pass)

/* A counted call is only a step here: the call itself is noted as any other is. */
HOST(karel_do_enter)
{
    karel_inline_enter(box_line(box));
    karel_inline_leave(0);
    return 0;
}

HOST(nothing)
{
    return 0;
}

HOST(karel_do_hurry)
{
    enum { MOST_HURRIES = 1 << 20 };
    int hurries = box->machine->run.hurries + ((int32_t)NEXT > 0 ? 1 : -1);
    box->machine->run.hurries = MAX(-MOST_HURRIES, MIN(hurries, MOST_HURRIES));
    return 0;
}

/* Ending. */

HOST(karel_failed_assert)
{
    box_fail(box, FAULT_FAILED_ASSERT);
}

HOST(abort)
{
    box_fail(box, FAULT_ABORT);
}

HOST(exit)
{
    if ((int32_t)NEXT != 0)
        box_fail(box, FAULT_EXIT);
    karel_inline_stop(box_line(box));
    return 0;
}

/* Memory. */

HOST(malloc)
{
    return box_allocate(box, NEXT);
}

HOST(calloc)
{
    uint64_t count = NEXT;
    uint64_t size = 0;
    if (__builtin_mul_overflow(count, NEXT, &size))
        size = UINT64_MAX;
    Pointer block = box_allocate(box, size);
    box_writing(box, block, size);
    return block;
}

HOST(free)
{
    Pointer block = NEXT;
    if (block)
        box_free(box, block);
    return 0;
}

HOST(realloc)
{
    Pointer block = NEXT;
    uint64_t size = NEXT;
    if (!block)
        return box_allocate(box, size);
    if (size > 0)
        return box_reallocate(box, block, size);
    box_free(box, block);
    return 0;
}

HOST(memmove)
{
    Pointer to = NEXT;
    Pointer from = NEXT;
    box_copy(box, to, from, NEXT);
    return to;
}

HOST(memset)
{
    Pointer to = NEXT;
    unsigned char byte = (unsigned char)NEXT;
    uint64_t size = NEXT;
    memset(box_writing(box, to, size), byte, size);
    return to;
}

static uint64_t difference(Bytes first, Bytes second)
{
    for (size_t i = 0; i < MAX(first.size, second.size); i++) {
        int of_first = i < first.size ? (unsigned char)first.start[i] : 0;
        int of_second = i < second.size ? (unsigned char)second.start[i] : 0;
        if (of_first != of_second)
            return of_int((uint32_t)(of_first - of_second));
    }
    return 0;
}

HOST(memcmp)
{
    Pointer first = NEXT;
    Pointer second = NEXT;
    uint64_t size = NEXT;
    Bytes of_first = {(const char *)box_reading(box, first, size), size};
    return difference(of_first, (Bytes){(const char *)box_reading(box, second, size), size});
}

/* Texts. */

HOST(strlen)
{
    return box_text(box, NEXT).size;
}

HOST(strcmp)
{
    Bytes first = box_text(box, NEXT);
    return difference(first, box_text(box, NEXT));
}

HOST(strncmp)
{
    Pointer first = NEXT;
    Pointer second = NEXT;
    uint64_t most = NEXT;
    Bytes of_first = box_text_up_to(box, first, most);
    return difference(of_first, box_text_up_to(box, second, MIN(most, of_first.size + 1)));
}

/* Fills the rest of the room with NULs. */
static void put_text(Box *box, Pointer to, Bytes text, uint64_t room)
{
    if (room > 0)
        box_check_room_for_text(box, to, room);
    unsigned char *bytes = box_writing(box, to, room);
    memmove(bytes, text.start, text.size);
    memset(bytes + text.size, 0, room - text.size);
}

HOST(strcpy)
{
    Pointer to = NEXT;
    Bytes text = box_text(box, NEXT);
    put_text(box, to, text, text.size + 1);
    return to;
}

HOST(strncpy)
{
    Pointer to = NEXT;
    Pointer from = NEXT;
    uint64_t room = NEXT;
    put_text(box, to, box_text_up_to(box, from, room), room);
    return to;
}

static Pointer append(Box *box, Pointer to, Bytes text)
{
    put_text(box, to + box_text(box, to).size, text, text.size + 1);
    return to;
}

HOST(strcat)
{
    Pointer to = NEXT;
    return append(box, to, box_text(box, NEXT));
}

HOST(strncat)
{
    Pointer to = NEXT;
    Pointer from = NEXT;
    return append(box, to, box_text_up_to(box, from, NEXT));
}

HOST(strdup)
{
    Pointer text = NEXT;
    uint64_t size = box_text(box, text).size + 1;
    Pointer copy = box_allocate(box, size);
    box_copy(box, copy, text, size);
    return copy;
}

static Pointer pointer_into(Pointer text, const char *start, const char *found)
{
    return found ? text + (uint64_t)(found - start) : 0;
}

#define HOST_SEARCH(name)                                          \
    HOST(name)                                                     \
    {                                                              \
        Pointer text = NEXT;                                       \
        const char *start = box_text(box, text).start;             \
        return pointer_into(text, start, name(start, (char)NEXT)); \
    }

HOST_SEARCH(strchr)
HOST_SEARCH(strrchr)

/* Some systems' own would take the product of the lengths, uncounted. */
HOST(strstr)
{
    Pointer text = NEXT;
    Bytes whole = box_text(box, text);
    Bytes wanted = box_text(box, NEXT);
    for (size_t start = 0; start + wanted.size <= whole.size; start++) {
        size_t same = 0;
        while (same < wanted.size && whole.start[start + same] == wanted.start[same])
            same++;
        box_charge(box, same / 2 + 1);
        if (same == wanted.size)
            return text + start;
    }
    return 0;
}

/* How many bytes at the start of the text are in the set, or are not. */
static uint64_t span_of(Box *box, Pointer text, Pointer set, bool inside)
{
    bool is_in_set[256] = {0};
    for (const char *each = box_text(box, set).start; *each; each++)
        is_in_set[(unsigned char)*each] = true;
    for (uint64_t length = 0;; length++) {
        Bytes next = box_text_up_to(box, text + length, 1);
        box_charge(box, 4);
        if (next.size == 0 || is_in_set[(unsigned char)*next.start] != inside)
            return length;
    }
}

HOST(strspn)
{
    Pointer text = NEXT;
    return span_of(box, text, NEXT, true);
}

HOST(strcspn)
{
    Pointer text = NEXT;
    return span_of(box, text, NEXT, false);
}

HOST(strtok)
{
    Pointer token = NEXT;
    Pointer separators = NEXT;
    token = token ? token : box->state.rest_of_tokens;
    if (!token)
        return 0;
    token += span_of(box, token, separators, true);
    Pointer end = token + span_of(box, token, separators, false);
    bool is_last = *box_reading(box, end, 1) == '\0';
    if (!is_last)
        *box_writing(box, end, 1) = '\0';
    box->state.rest_of_tokens = is_last ? 0 : end + 1;
    return end > token ? token : 0;
}

/* Numbers in texts. A long has 64 bits on every system. */

static void note_end(Box *box, Pointer where, Pointer end)
{
    if (where)
        memcpy(box_writing(box, where, sizeof end), &end, sizeof end);
}

HOST(strtol)
{
    Pointer text = NEXT;
    Pointer where = NEXT;
    int base = (int32_t)NEXT;
    const char *start = box_text(box, text).start;
    char *end = (char *)start;
    long long number = base == 0 || (base >= 2 && base <= 36) ? strtoll(start, &end, base) : 0;
    note_end(box, where, pointer_into(text, start, end));
    return (uint64_t)number;
}

HOST(atol)
{
    return (uint64_t)strtoll(box_text(box, NEXT).start, NULL, 10);
}

HOST(atoi)
{
    return of_int((uint32_t)host_atol(box, arguments));
}

static uint64_t read_fraction(Box *box, Pointer text, Pointer where)
{
    const char *start = box_text(box, text).start;
    char *end = NULL;
    double number = strtod(start, &end);
    box_charge(box, 50 + 4 * (uint64_t)(end - start));
    note_end(box, where, pointer_into(text, start, end));
    return of_double(number);
}

HOST(strtod)
{
    Pointer text = NEXT;
    return read_fraction(box, text, NEXT);
}

HOST(atof)
{
    return read_fraction(box, NEXT, 0);
}

HOST(labs)
{
    uint64_t number = NEXT;
    return (int64_t)number < 0 ? -number : number;
}

HOST(abs)
{
    uint32_t number = (uint32_t)NEXT;
    return of_int((int32_t)number < 0 ? -number : number);
}

/* Characters, in ASCII. */

#define BETWEEN(first, last) (c >= (first) && c <= (last))
#define IS_LETTER (BETWEEN('a', 'z') || BETWEEN('A', 'Z'))
#define EACH_ON_CHARACTERS(ROW)                                         \
    ROW(isalpha, IS_LETTER)                                             \
    ROW(isdigit, BETWEEN('0', '9'))                                     \
    ROW(isalnum, IS_LETTER || BETWEEN('0', '9'))                        \
    ROW(isspace, c == ' ' || BETWEEN('\t', '\r'))                       \
    ROW(isupper, BETWEEN('A', 'Z'))                                     \
    ROW(islower, BETWEEN('a', 'z'))                                     \
    ROW(ispunct, BETWEEN('!', '~') && !IS_LETTER && !BETWEEN('0', '9')) \
    ROW(isprint, BETWEEN(' ', '~'))                                     \
    ROW(toupper, BETWEEN('a', 'z') ? c - 'a' + 'A' : c)                 \
    ROW(tolower, BETWEEN('A', 'Z') ? c - 'A' + 'a' : c)

#define HOST_ON_CHARACTER(name, result)    \
    HOST(name)                             \
    {                                      \
        int c = (int32_t)NEXT;             \
        return of_int((uint32_t)(result)); \
    }

EACH_ON_CHARACTERS(HOST_ON_CHARACTER)

/* Chance and time. The generator is the additive one of BSD's random(), which is also rand() on Linux. */

static uint32_t next_random(BoxState *state)
{
    int count = COUNT_OF(state->random);
    int at = state->random_at - 1;
    state->random_at = (at + 1) % count + 1;
    return (state->random[(at + 3) % count] += state->random[at]) >> 1;
}

static void seed_random(Box *box, uint32_t seed)
{
    BoxState *state = &box->state;
    int count = COUNT_OF(state->random);
    state->random[0] = seed ? seed : 1;
    for (int i = 1; i < count; i++) {
        int64_t next = 16807LL * (int32_t)state->random[i - 1] % INT32_MAX;
        state->random[i] = (uint32_t)(next < 0 ? next + INT32_MAX : next);
    }
    state->random_at = 1;
    for (int i = 0; i < 10 * count; i++)
        next_random(state);
    box_charge(box, 20 * (uint64_t)count);
}

HOST(srand)
{
    seed_random(box, (uint32_t)NEXT);
    return 0;
}

HOST(rand)
{
    if (!box->state.random_at)
        seed_random(box, 1);
    return next_random(&box->state);
}

/* Time passes as instructions are done, so that a loop that waits for it ends. */
HOST(clock)
{
    return (uint64_t)(box->state.allowed - box->state.left) / INSTRUCTIONS_A_TICK;
}

HOST(time)
{
    uint64_t now = FIRST_SECOND + host_clock(box, arguments) / TICKS_A_SECOND;
    note_end(box, NEXT, now);
    return now;
}

HOST(difftime)
{
    double later = (double)(int64_t)NEXT;
    return of_double(later - (double)(int64_t)NEXT);
}

#define COMMAND_ROW(constant, name, ...) HOST_ROW(karel_do_##name)
#define CHARACTER_ROW(name, result) HOST_ROW(name)

/* clang-format off */
static const HostFunction robot_steps_rows[] = {
    EACH_ACTION(COMMAND_ROW) EACH_SENSE(COMMAND_ROW) HOST_ROW(karel_do_pass) HOST_ROW(karel_do_enter) {0},
};

static const HostFunction own_rows[] = {
    {"karel_do_loop", host_nothing}, {"karel_do_leave", host_nothing}, HOST_ROW(karel_do_hurry)
    HOST_ROW(karel_failed_assert) HOST_ROW(abort) HOST_ROW(exit)
    HOST_ROW(malloc) HOST_ROW(calloc) HOST_ROW(realloc) HOST_ROW(free)
    {"memcpy", host_memmove}, HOST_ROW(memmove) HOST_ROW(memset) HOST_ROW(memcmp)
    HOST_ROW(strlen) HOST_ROW(strcmp) HOST_ROW(strncmp) HOST_ROW(strcpy) HOST_ROW(strncpy) HOST_ROW(strcat)
    HOST_ROW(strncat) HOST_ROW(strdup) HOST_ROW(strchr) HOST_ROW(strrchr) HOST_ROW(strstr) HOST_ROW(strspn)
    HOST_ROW(strcspn) HOST_ROW(strtok)
    HOST_ROW(strtol) HOST_ROW(atoi) HOST_ROW(atol) HOST_ROW(strtod) HOST_ROW(atof)
    HOST_ROW(abs) HOST_ROW(labs) {"llabs", host_labs},
    EACH_ON_CHARACTERS(CHARACTER_ROW)
    HOST_ROW(srand) HOST_ROW(rand) HOST_ROW(clock) HOST_ROW(time) HOST_ROW(difftime)
    {0},
};
/* clang-format on */

/* A row's number is its table's, and then its place there. HIDDEN marks a call that the compiler made up. */
static const HostFunction *const tables[] = {robot_steps_rows, own_rows, box_streams, box_maths};
enum { TABLE_ROOM = 256, HIDDEN = 1 << 16 };

int box_find_in_library(const char *name)
{
    bool is_hidden = starts_with(name, HIDDEN_PREFIX);
    name += is_hidden ? strlen(HIDDEN_PREFIX) : 0;
    for (int table = 0; table < COUNT_OF(tables); table++)
        for (int i = 0; tables[table][i].name; i++)
            if (strcmp(tables[table][i].name, name) == 0)
                return (is_hidden ? HIDDEN : 0) + table * TABLE_ROOM + i;
    return -1;
}

bool box_is_robot_step(int row)
{
    return row < TABLE_ROOM;
}

void box_call_host(Box *box, int row)
{
    const HostFunction *function = &tables[row % HIDDEN / TABLE_ROOM][row % TABLE_ROOM];
    box->inside = row < HIDDEN ? function->name : NULL;
    uint64_t result = function->call(box, &(Arguments){.box = box});
    box->inside = NULL;
    box->state.registers[0] = result;
    box->state.left -= INSTRUCTIONS_A_CALL;
}
