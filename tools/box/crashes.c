/* Ends a boxed run that has gone wrong, and says why in the program's own names.
 *
 * The interpreter knows only a pointer: 12 bytes into the object with some tag. The object knows its variable, and the
 * variable its type, which make of that "index 3 is outside marks, which has 3". What is found is noted as a Crash,
 * which is plain data, and put into words only for the one run in thousands that somebody reads about. */
#include "runtime/run/crash.h"
#include "tools/box/parts.h"

enum { INSTRUCTIONS_TO_LOOK_BACK = 16, TEXT_IN_QUOTES = -1 /* in place of a line */ };

/* What happens in a header is on the line that called it. */
int box_line(const Box *box)
{
    const Instruction *code = box->program->code;
    int line = (int)code[box->state.at].line;
    if (line)
        return line;
    return karel_now.call > box->machine->calls ? karel_now.call[-1] : 1;
}

/* A crash has its place on the timeline, so the run may pause before it. */
void box_end_with_fault(Box *box)
{
    BoxState *state = &box->state;
    Machine *machine = box->machine;
    int line = state->fault == FAULT_OUT_OF_TIME && state->loop_line ? state->loop_line : box_line(box);
    machine->run.progress.instructions = state->allowed - state->left;
    if (state->fault != FAULT_OUT_OF_TIME)
        karel_before(line, KAREL_STOPS);
    crash_end(state->fault, line);
}

void box_fail(Box *box, Fault fault)
{
    box->state.fault = fault;
    box_end_with_fault(box);
}

void box_fail_for(Box *box, Crash crash)
{
    crash.inside = box->inside;
    if (crash.cause == CAUSE_LOOP && !box->state.loop_line)
        crash.cause = CAUSE_NONE;
    box->machine->run.progress.crash = crash;
    if (crash.cause == CAUSE_LOOP || crash.cause == CAUSE_NONE)
        box_fail(box, FAULT_OUT_OF_TIME);
    box_fail(box, crash.cause == CAUSE_NULL ? FAULT_NULL_POINTER : FAULT_BAD_ADDRESS);
}

static Crash crash_at(const Box *box, Cause cause, Pointer pointer)
{
    const Object *object = object_of(box, pointer);
    if (!object)
        return (Crash){cause, .variable = NO_VARIABLE};
    long number = object - box->objects;
    bool is_text = number < box->program->symbol_count && box->program->symbols[number].kind == SYMBOL_CONSTANT;
    return (Crash){cause, .variable = object->variable, .offset = (int32_t)pointer,
                   .line = is_text ? TEXT_IN_QUOTES : object->line};
}

void box_fail_at(Box *box, Cause cause, Pointer pointer)
{
    box_fail_for(box, crash_at(box, cause, pointer));
}

/* The size of an item of the array that the load or store that is being done reaches into; or 0. */
static int64_t stride_of(const Box *box, const Object *object)
{
    const Boxed *program = box->program;
    const BoxType *type = object->variable >= 0 ? &program->types[program->variables[object->variable].type] : NULL;
    if (type && type->kind == BOX_ARRAY && type->item->size > 0)
        return type->item->size;
    const Instruction *access = &program->code[box->state.at];
    int start = program->functions[top_frame(box)->function].start;
    int64_t stride = 0;
    for (int i = box->state.at - 1; i >= MAX(start, box->state.at - INSTRUCTIONS_TO_LOOK_BACK); i--) {
        const Instruction *earlier = &program->code[i];
        if (earlier->a != access->b || earlier->code == DO_ADD_64 || earlier->code == DO_INDEX)
            continue;
        stride = earlier->code == DO_INDEX_POINTER ? earlier->x : 0;
        break;
    }
    return MAX(stride, 0);
}

/* Ends the run if the pointer points into nothing, or into what is gone. */
static const Object *living_object(Box *box, Pointer pointer)
{
    const Object *object = object_of(box, pointer);
    uint64_t number = pointer >> OBJECT_SHIFT;
    bool was_used_again = number >= (uint64_t)box->program->symbol_count && number < box->state.object_count &&
                          box->objects[number].tag % (1 << GENERATION_BITS) > 1;
    if (object ? object->is_gone : was_used_again)
        box_fail_at(box, is_on_heap(pointer) ? CAUSE_FREED : CAUSE_RETURNED, pointer);
    if (object)
        return object;
    if (box->inside && pointer != 0 && pointer == of_int((uint32_t)pointer))
        box_fail_at(box, CAUSE_NUMBER, 0);
    box_fail_at(box, pointer < NULL_POINTER_REACH ? CAUSE_NULL : CAUSE_WILD, 0);
}

void box_fail_to_reach(Box *box, Pointer pointer, uint64_t size)
{
    const Object *object = living_object(box, pointer);
    Crash crash = crash_at(box, CAUSE_OUTSIDE, pointer);
    int64_t offset = crash.offset;
    const Boxed *program = box->program;
    int64_t stride = stride_of(box, object);
    /* Only bytes can be counted in a block that holds no whole items, as where a sizeof is missing. */
    bool is_in_bytes = is_on_heap(pointer) && (!stride || object->readable % stride != 0);
    if (offset >= 0 && (box->inside ? offset < object->readable : is_in_bytes)) {
        crash.cause = CAUSE_NO_ROOM;
        crash.index = offset + (int64_t)MIN(size, INT64_MAX / 2);
        crash.length = object->readable;
    } else if (object->variable < 0 ? crash.line != 0
                                    : program->types[program->variables[object->variable].type].kind == BOX_ARRAY) {
        stride = stride ? stride : (int64_t)MAX(1, MIN(size, INT32_MAX));
        crash.cause = CAUSE_INDEX;
        crash.index = (offset < 0 ? offset - stride + 1 : offset) / stride;
        crash.length = object->readable / stride;
    }
    crash.offset = 0;
    box_fail_for(box, crash);
}

/* The array may be a row that is itself outside its array. */
void box_fail_to_index(Box *box, Pointer array, int64_t index, int length)
{
    if ((uint32_t)array >= living_object(box, array)->readable)
        box_fail_to_reach(box, array, 1);
    Crash crash = crash_at(box, CAUSE_INDEX, array);
    crash.index = index;
    crash.length = length;
    box_fail_for(box, crash);
}

void box_fail_unset_local(Box *box, int offset)
{
    const ImageFunction *function = &box->program->functions[top_frame(box)->function];
    for (int i = function->first_variable; i < function->end_variable; i++) {
        const ImageVariable *variable = &box->program->variables[i];
        if (variable->name && !variable->object && offset >= variable->offset &&
            offset < variable->offset + variable->size)
            box_fail_for(box, (Crash){CAUSE_UNSET, .variable = i, .offset = offset - variable->offset});
    }
    box_fail_at(box, CAUSE_UNSET, 0);
}

/* Words. */

bool box_narrow(Arena *arena, BoxPart *part)
{
    const BoxType *type = part->type;
    if (type->kind == BOX_ARRAY && type->item->size > 0) {
        const char *name = arena ? arena_printf(arena, "%s[%d]", part->name, part->offset / type->item->size) : "";
        *part = (BoxPart){name, type->item, part->offset % type->item->size};
        return true;
    }
    for (int i = 0; i < type->member_count; i++) {
        const BoxMember *member = &type->members[i];
        if (part->offset >= member->offset && part->offset - member->offset < member->type->size) {
            const char *name =
                arena && *member->name ? arena_printf(arena, "%s.%s", part->name, member->name) : part->name;
            *part = (BoxPart){name, member->type, part->offset - member->offset};
            return true;
        }
    }
    return false;
}

/* An index or a text is blamed on the array of its length, a missing value on the smallest part, and all else on the
 * whole. */
static bool is_to_blame(const BoxPart *part, const Crash *crash)
{
    const BoxType *type = part->type;
    if (crash->cause == CAUSE_NO_ROOM)
        return type->size <= crash->length;
    if (crash->cause != CAUSE_INDEX)
        return crash->cause != CAUSE_UNSET || crash->inside;
    if (part->offset != 0 || type->kind != BOX_ARRAY)
        return false;
    return type->size == 0 || type->size == crash->length * type->item->size;
}

static const char *name_of_part(Arena *arena, const Boxed *program, const Crash *crash)
{
    const ImageVariable *variable = &program->variables[crash->variable];
    BoxPart part = {program->names + variable->name, &program->types[variable->type], crash->offset};
    while (!is_to_blame(&part, crash) && box_narrow(arena, &part))
        continue;
    return text_printable(arena, part.name);
}

static const char *subject_of(Arena *arena, const Boxed *program, const Crash *crash)
{
    if (crash->variable >= 0 && crash->variable < program->variable_count && program->variables[crash->variable].name)
        return arena_printf(arena, "`%s`", name_of_part(arena, program, crash));
    if (crash->line == TEXT_IN_QUOTES)
        return _("a text in quotes");
    if (crash->line)
        return arena_printf(arena, _("the memory allocated on line %d"), crash->line);
    return _("a value without a name");
}

static const char *cause_in_words(Arena *arena, const Boxed *program, const Crash *crash)
{
    const char *subject = subject_of(arena, program, crash);
    switch ((Cause)crash->cause) {
    case CAUSE_NULL: return fault_in_words(FAULT_NULL_POINTER);
    case CAUSE_NUMBER: return _("a number was given where a pointer belongs");
    case CAUSE_INDEX:
        return arena_printf(arena, _("index %lld is outside %s, which has %lld"), crash->index, subject, crash->length);
    case CAUSE_OUTSIDE: return arena_printf(arena, _("a pointer reaches outside %s"), subject);
    case CAUSE_NO_ROOM:
        return arena_printf(arena, _("%s is too small: the bytes needed are %lld, and it has %lld"), subject,
                            crash->index, crash->length);
    case CAUSE_UNENDED_TEXT: return arena_printf(arena, _("%s has no '\\0' to end its text"), subject);
    case CAUSE_CONSTANT: return _("a text in quotes cannot be changed");
    case CAUSE_FREED:
        return crash->line ? arena_printf(arena, _("this memory was freed on line %d"), crash->line)
                           : _("this memory was freed earlier");
    case CAUSE_FREED_TWICE: return arena_printf(arena, _("this memory was already freed on line %d"), crash->line);
    case CAUSE_NOT_FROM_MALLOC: return _("this pointer is not one that malloc gave");
    case CAUSE_RETURNED: return arena_printf(arena, _("%s no longer exists: its function has returned"), subject);
    case CAUSE_UNSET: return arena_printf(arena, _("%s is read, but was never given a value"), subject);
    case CAUSE_ARGUMENTS:
        return arena_printf(arena, _("`%s` was called with too few arguments"),
                            text_printable(arena, program->names + program->functions[crash->index].name));
    case CAUSE_NO_RESULT:
        return arena_printf(arena, _("`%s` ended without returning a value"),
                            text_printable(arena, program->names + program->functions[crash->index].name));
    case CAUSE_FORMAT: return _("there are too few arguments");
    case CAUSE_FILE: return _("this is not an open file");
    case CAUSE_LENGTH: return arena_printf(arena, _("the length of %s is below zero"), subject);
    case CAUSE_LOOP: return _("this loop never ends, or takes too long");
    default: return fault_in_words(FAULT_BAD_ADDRESS);
    }
}

static const char *advice_for(const Crash *crash)
{
    if (crash->cause == CAUSE_NO_ROOM && !crash->inside)
        return _("malloc counts bytes, so ask for count * sizeof *pointer");
    switch ((Cause)crash->cause) {
    case CAUSE_NULL: return _("a pointer must point at something before it is used");
    case CAUSE_NUMBER: return _("check the format against the arguments: scanf needs & before a variable");
    case CAUSE_INDEX: return _("the first index is 0, so the last is one less than the length");
    case CAUSE_NO_ROOM:
    case CAUSE_UNENDED_TEXT: return _("a text needs one byte more than its length, for the '\\0' at its end");
    case CAUSE_CONSTANT: return _("to change a text, keep it in an array, as in char text[] = \"…\";");
    case CAUSE_UNSET: return _("give it a value first, as in int count = 0;");
    case CAUSE_LOOP: return _("something in a loop must change what its condition tests");
    case CAUSE_NO_RESULT: return _("every way through the function needs a return");
    case CAUSE_WILD: return fault_advice(FAULT_BAD_ADDRESS);
    default: return NULL;
    }
}

const char *box_explain(Arena *arena, const Program *program, const Crash *crash, const char **advice)
{
    const char *cause = cause_in_words(arena, boxed_of(program), crash);
    *advice = advice_for(crash);
    if (!crash->inside || crash->cause == CAUSE_LOOP)
        return cause;
    return arena_printf(arena, _("inside %s: %s"), crash->inside, cause);
}
