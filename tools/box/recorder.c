/* Ordinary C says nothing of its calls. But libtcc chains its functions' frames, so at each step the chain is followed
 * outward, until it has met enough of those that were open at the step before. Nothing here ever moves in memory, since
 * the record of a program that is out of time is read while it runs on. */
#include "tools/box/recorder.h"

#include "runtime/base/bounds.h"
#include "runtime/base/min_max.h"
#include "runtime/run/crash.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_STEPS_RECORDED = 1000000, MOST_CALLS = 2000000, MOST_PRINTED = 1 << 20, ENOUGH_OLD_FRAMES = 16 };

#define RECORDED_NAME(constant, name, ...) "karel_op_" #name ", "

const char RECORDER_PREFACE[] = "enum { " EACH_RECORDED(
    RECORDED_NAME) "karel_op_enter = karel_op_pass, karel_op_loop = -1, karel_op_leave = -1 };\n"
                   "int karel_note(int line, int command, void *frame);\n"
                   "#define KAREL_DO(command) karel_do_##command(karel_note(KAREL_SITE, karel_op_##command, "
                   "__builtin_frame_address(0)))";

typedef struct {
    const CallFrame *frame;
    int line, call;
} OpenCall;

static struct {
    const Program *program;
    int lines, max_depth;
    RecordedStep *steps;
    RecordedCall *calls;
    OpenCall *open, *found;
    char *printed;
    int step_count, call_count, depth, printed_size;
} self;

void recorder_start(const Program *program, int max_depth)
{
    static Arena *arena;
    if (!arena) {
        arena = arena_new();
        self.steps = arena_adopt(arena, calloc(MOST_STEPS_RECORDED, sizeof *self.steps));
        self.calls = arena_adopt(arena, calloc(MOST_CALLS, sizeof *self.calls));
        self.open = arena_adopt(arena, calloc(MOST_DEPTH + 1, sizeof *self.open));
        self.found = arena_adopt(arena, calloc(MOST_DEPTH + 1, sizeof *self.found));
        self.printed = arena_adopt(arena, malloc(MOST_PRINTED));
    }
    const Source *source = program->source;
    self.program = program;
    self.lines = span_line((Span){source, source->end, source->end});
    self.max_depth = max_depth;
    self.step_count = self.depth = self.printed_size = 0;
    self.call_count = 1;
}

/* A header of the program's own, or #line, may name any line. */
static int within_source(int line)
{
    return MAX(1, MIN(line, self.lines));
}

/* Fills in self.found, innermost first, and returns how many. Of the calls that were open, self.depth are outside them.
 */
static int find_calls(const CallFrame *frame, int line_of_step)
{
    int count = 0;
    for (int old = 0; old < ENOUGH_OLD_FRAMES; frame = frame->outer) {
        int line = program_line_of_call(self.program, frame->return_address);
        if (!line) {
            self.depth = 0;
            break;
        }
        if (count == self.max_depth)
            crash_end(FAULT_FULL_STACK, line_of_step);
        const OpenCall *was = NULL;
        while (self.depth > 0 && self.open[self.depth - 1].frame <= frame)
            was = &self.open[--self.depth];
        old = was && was->frame == frame && was->line == line ? old + 1 : 0;
        self.found[count++] = (OpenCall){frame, line, 0};
    }
    return count;
}

/* Returns the innermost. */
static int note_calls(const CallFrame *frame, int line_of_step)
{
    int count = find_calls(frame, line_of_step);
    int call = self.depth > 0 ? self.open[self.depth - 1].call : 0;
    if (self.depth + count > self.max_depth)
        crash_end(FAULT_FULL_STACK, line_of_step);
    if (self.call_count + count > MOST_CALLS || self.step_count == MOST_STEPS_RECORDED)
        crash_end(FAULT_TOO_LONG_TO_SHOW, line_of_step);
    while (count-- > 0) {
        OpenCall *open = &self.open[self.depth++];
        RecordedCall wanted = {within_source(self.found[count].line), call, self.depth};
        bool known = open->call < self.call_count && memcmp(&self.calls[open->call], &wanted, sizeof wanted) == 0;
        call = known ? open->call : self.call_count;
        self.calls[call] = wanted;
        self.call_count += !known;
        *open = (OpenCall){self.found[count].frame, self.found[count].line, call};
    }
    return call;
}

int recorder_note(int line, int command, const CallFrame *frame)
{
    line = within_source(line);
    if (command >= 0) {
        int call = note_calls(frame, line);
        self.steps[self.step_count] =
            (RecordedStep){line, call, self.printed_size, (unsigned char)command, machine_hurries_now()};
        self.step_count++;
    }
    return line;
}

void recorder_print(const char *bytes, size_t size)
{
    size = self.printed ? MIN(size, (size_t)(MOST_PRINTED - self.printed_size)) : 0;
    if (size > 0)
        memcpy(self.printed + self.printed_size, bytes, size);
    self.printed_size += (int)size;
}

Record recorder_record(const Progress *end)
{
    Record record = {
        self.steps, self.calls, self.step_count, self.call_count, {self.printed, (size_t)self.printed_size}, *end};
    record.end.site = end->site == NO_SITE ? NO_SITE : within_source(end->site);
    return record;
}
