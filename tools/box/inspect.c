/* What the studio shows of a boxed run that has paused: its calls and its variables. */
#include "tools/box/parts.h"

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
    size_t hidden = starts_with(name, HIDDEN_PREFIX) ? strlen(HIDDEN_PREFIX) : 0;
    return (BoxCall){name + hidden, (int)program->code[instruction_of(box, call)].line};
}

static BoxMemory memory_at(const Box *box, uint32_t start, uint32_t size)
{
    return (BoxMemory){box->memory + start, box->memory + box->room + start, (int)size};
}

/* The whole of an array goes for its first item, as in C. */
static const char *name_of_part(Arena *arena, const char *name, const BoxType *type, int offset, int size)
{
    BoxPart part = {name, type, offset};
    for (bool narrows = true; narrows;) {
        bool is_array = part.type->kind == BOX_ARRAY;
        narrows = is_array ? part.offset > 0 || part.type->item->kind == BOX_ARRAY : size < part.type->size;
        narrows = narrows && box_narrow(arena, &part);
    }
    return part.name;
}

BoxMemory box_follow(Arena *arena, const Machine *machine, unsigned long long pointer, const BoxType *item,
                     const char **name)
{
    const Box *box = box_of(machine);
    const Object *object = object_of(box, pointer);
    uint32_t offset = (uint32_t)pointer;
    *name = NULL;
    if (!object || offset >= object->readable)
        return (BoxMemory){0};
    const Boxed *program = box->program;
    const ImageVariable *variable = object->variable >= 0 ? &program->variables[object->variable] : NULL;
    if (variable && variable->name)
        *name = name_of_part(arena, program->names + variable->name, &program->types[variable->type], (int)offset,
                             item->size);
    return memory_at(box, object->start + offset, object->readable - offset);
}

/* No bytes for an array that is yet to be given its length. */
static BoxMemory memory_of(const Box *box, int call, int number)
{
    const ImageVariable *variable = &box->program->variables[number];
    const BoxType *type = &box->program->types[variable->type];
    if (variable->object)
        return memory_at(box, box->objects[variable->object].start, box->objects[variable->object].readable);
    const Frame *frame = &box->frames[call];
    if (type->kind != BOX_ARRAY || type->size > 0)
        return memory_at(box, frame->frame + (uint32_t)variable->offset, (uint32_t)variable->size);
    for (uint32_t array = frame->arrays; array; array = box->objects[array].next)
        if (box->objects[array].variable == number)
            return memory_at(box, box->objects[array].start, box->objects[array].readable);
    return (BoxMemory){0};
}

static bool is_in_scope(const Box *box, int call, int number)
{
    const ImageVariable *variable = &box->program->variables[number];
    if (call == BOX_GLOBALS) /* It may be defined twice. */
        return variable->object && box->objects[variable->object].variable == number;
    int at = instruction_of(box, call);
    return at >= variable->start && at < variable->end;
}

int box_variables(Arena *arena, const Machine *machine, int call, BoxVariable **variables)
{
    const Box *box = box_of(machine);
    const Boxed *program = box->program;
    int first = program->local_count;
    int end = program->variable_count;
    if (call != BOX_GLOBALS) {
        first = program->functions[box->frames[call].function].first_variable;
        end = program->functions[box->frames[call].function].end_variable;
    }
    *variables = ARENA_NEW(arena, BoxVariable, end - first);
    int count = 0;
    for (int i = first; i < end; i++) {
        const ImageVariable *variable = &program->variables[i];
        if (!variable->name || !is_in_scope(box, call, i))
            continue;
        BoxMemory memory = memory_of(box, call, i);
        const BoxType *type = &program->types[variable->type];
        if (memory.bytes && memory.size >= type->size)
            (*variables)[count++] = (BoxVariable){program->names + variable->name, type, memory, i};
    }
    return count;
}
