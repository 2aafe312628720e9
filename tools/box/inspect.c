/* What the studio shows of a boxed run that has paused: its calls and its variables. */
#include "tools/box/parts.h"

#include <string.h>

int box_call_count(const Machine *machine)
{
    return box_of(machine)->state.frame_count;
}

static int instruction_of(const Box *box, int call)
{
    return call == box->state.frame_count - 1 ? box->state.at : box->frames[call + 1].caller;
}

BoxCall box_call(const Machine *machine, int call)
{
    const Box *box = box_of(machine);
    const Boxed *program = box->program;
    const char *name = program->names + program->functions[box->frames[call].function].name;
    size_t hidden = strncmp(name, HIDDEN_PREFIX, strlen(HIDDEN_PREFIX)) == 0 ? strlen(HIDDEN_PREFIX) : 0;
    return (BoxCall){name + hidden, (int)program->code[instruction_of(box, call)].line};
}

static BoxMemory memory_at(const Box *box, uint32_t start, uint32_t size)
{
    return (BoxMemory){box->memory + start, box->memory + box->room + start, (int)size};
}

BoxMemory box_follow(const Machine *machine, unsigned long long pointer, const char **name)
{
    const Box *box = box_of(machine);
    const Object *object = object_of(box, pointer);
    uint32_t offset = (uint32_t)pointer;
    *name = NULL;
    if (!object || offset >= object->readable)
        return (BoxMemory){0};
    if (object->variable >= 0 && box->program->variables[object->variable].name)
        *name = box->program->names + box->program->variables[object->variable].name;
    return memory_at(box, object->start + offset, object->readable - offset);
}

/* No bytes for an array that is yet to be given its length. */
static BoxMemory memory_of(const Box *box, const Frame *frame, int number)
{
    const ImageVariable *variable = &box->program->variables[number];
    const BoxType *type = &box->program->types[variable->type];
    if (variable->object)
        return memory_at(box, box->objects[variable->object].start, box->objects[variable->object].readable);
    if (type->kind != BOX_ARRAY || type->size > 0)
        return memory_at(box, frame->frame + (uint32_t)variable->offset, (uint32_t)variable->size);
    for (uint32_t array = frame->arrays; array; array = box->objects[array].next)
        if (box->objects[array].variable == number)
            return memory_at(box, box->objects[array].start, box->objects[array].readable);
    return (BoxMemory){0};
}

int box_variables(Arena *arena, const Machine *machine, int call, BoxVariable **variables)
{
    const Box *box = box_of(machine);
    const Boxed *program = box->program;
    const Frame *frame = &box->frames[call == BOX_GLOBALS ? 0 : call];
    const ImageFunction *function = &program->functions[frame->function];
    int first =
        call == BOX_GLOBALS ? program->functions[program->function_count - 1].end_variable : function->first_variable;
    int end = call == BOX_GLOBALS ? program->variable_count : function->end_variable;
    int at = call == BOX_GLOBALS ? 0 : instruction_of(box, call);
    *variables = ARENA_NEW(arena, BoxVariable, end - first);
    int count = 0;
    for (int i = first; i < end; i++) {
        const ImageVariable *variable = &program->variables[i];
        /* A global variable may be defined twice. */
        bool is_seen = call == BOX_GLOBALS ? box->objects[variable->object].variable == i
                                           : at >= variable->start && at < variable->end;
        if (!is_seen || !variable->name)
            continue;
        BoxVariable seen = {program->names + variable->name, &program->types[variable->type], memory_of(box, frame, i),
                            i};
        if (seen.memory.bytes && seen.memory.size >= seen.type->size)
            (*variables)[count++] = seen;
    }
    return count;
}
