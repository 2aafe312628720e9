/* What only the whole class shows: which names are other pupils', which work may be for another exercise, and who is
 * the same pupil in two exercises' folders. Then the rows are put in order, and dealt out to the exercises. */
#include "tools/school/grade/roll.h"

#include <stb_ds.h>
#include <stdlib.h>

const char *beside_named_work(void)
{
    return _("it may be for another exercise, since other work here is named after this one");
}

/* By their whole names, and by each word of those. The caller frees it. */
static AuthorByKey *pupils_by_name(const Roll *self)
{
    AuthorByKey *pupils = NULL;
    ARRAY_EACH (Author *, each, self->authors) {
        if ((*each)->found.count == 0)
            continue;
        Paths keys = name_words(self->arena, (*each)->name);
        ARRAY_PUSH(self->arena, keys, whole_name_key(self->arena, (*each)->name));
        ARRAY_EACH (const char *, key, keys)
            shput(pupils, *key, *each);
    }
    return pupils;
}

/* Another person's name leaves it unsure whose the work is. What may be a nickname is only pointed out. */
static void check_carried_name(const Roll *self, const Author *author, Found *found, AuthorByKey *pupils)
{
    Arena *arena = self->arena;
    const char *name = found->carried_name;
    if (!name || names_agree(arena, name, author->name))
        return;
    bool is_person = looks_like_person(author->name);
    bool is_stranger = is_person && looks_like_person(name) && names_share(arena, name, author->name) == 0;
    is_stranger |= !is_person && author->naming == NAMED_BY_FOLDER; /* See login_may_be_of(). */
    if (is_stranger || shget(pupils, whole_name_key(arena, name)))
        found->row.problem = arena_printf(
            arena, _("this hand-in carries another pupil's name, %s; to see its marks, grade it by itself"), name);
    else if (is_person && (found == author->found.items || found[-1].carried_name != name))
        pass_over(found->row.path,
                  arena_printf(arena, _("this hand-in is graded for %s, but carries the name %s"), author->name, name),
                  self->diagnostics);
}

static bool has_named_work(const Author *author)
{
    ARRAY_EACH (const Found, found, author->found)
        if (found->is_named)
            return true;
    return false;
}

/* Pupils' folders may hold a whole term's work. What one pupil has beside the work that is named after the exercise is
 * in doubt, and so is whatever another has of that name. Moodle exports one assignment at a time. */
static void doubt_the_unnamed(const Roll *self)
{
    AuthorByKey *beside_named = NULL;
    ARRAY_EACH (Author *, each, self->authors) {
        bool has_named = has_named_work(*each) && !(*each)->number;
        ARRAY_EACH (const Found, found, (*each)->found)
            if (has_named && !found->is_named && found->piece)
                shput(beside_named, found->piece, *each);
    }
    ARRAY_EACH (Author *, each, self->authors)
        ARRAY_EACH (Found, found, (*each)->found)
            if (!found->is_named && !found->row.doubt && found->piece && shget(beside_named, found->piece))
                found->row.doubt = beside_named_work();
    shfree(beside_named);
}

typedef struct {
    Author *author;
    Found *found;
    const char *order;
    int index;
} RankedRow;

static int compare_ranked(const void *first, const void *second)
{
    const RankedRow *one = first;
    const RankedRow *other = second;
    if (one->found->operand != other->found->operand)
        return one->found->operand - other->found->operand;
    int order = strcmp(one->order, other->order);
    return order ? order : one->index - other->index;
}

/* The pupil's name and place, less the folders that are named after exercises. */
static const char *key_across_exercises(const Roll *self, const Author *author)
{
    Stream key = {0};
    const char *folder = file_folder_prefix(self->arena, author->home->path);
    for (const char *const *part = split_words(self->arena, folder, "/\\"); *part; part++)
        if (!exercise_mentioned(&self->titles, text_loose_key(self->arena, *part)))
            stream_printf(&key, "%s/", *part);
    stream_put(&key, whole_name_key(self->arena, author->name));
    return stream_close(&key, self->arena);
}

/* Moodle numbers a pupil anew in each assignment, so only the name joins them. Namesakes stay apart: they
 * show as two of a name at one exercise, be it in one folder or in those of two groups. */
static void join_across_exercises(const Roll *self)
{
    AuthorByKey *latest = NULL;
    AuthorByKey *by_exercise = NULL;
    AuthorByKey *namesakes = NULL;
    ARRAY_EACH (Author *, each, self->authors) {
        if (!(*each)->shared || (*each)->found.count == 0)
            continue;
        const char *key = key_across_exercises(self, *each);
        Author *earlier = shget(latest, key);
        const char *key_here = arena_printf(self->arena, "%s//%s", (*each)->shared->files.name, key);
        if (shget(by_exercise, key_here))
            shput(namesakes, key, *each);
        shput(by_exercise, key_here, *each);
        if (earlier)
            (*each)->first = earlier->first;
        shput(latest, key, *each);
    }
    ARRAY_EACH (Author *, each, self->authors)
        if ((*each)->first != *each && shget(namesakes, key_across_exercises(self, *each)))
            (*each)->first = *each;
    shfree(latest);
    shfree(by_exercise);
    shfree(namesakes);
}

/* The nearest folder or zip that is no exercise's, less the " (2)" of a second download. An export has full names, and
 * is called something else each time. */
static const char *group_of(const Roll *self, const Author *author)
{
    if (author->naming == NAMED_BY_EXPORT && looks_like_person(author->name))
        return NULL;
    const char *real = file_real_path(self->arena, author->home->path);
    const char *const *part = split_words(self->arena, real ? real : author->home->path, "/\\");
    const char *group = NULL;
    for (; part[0] && part[1]; part++) {
        const char *key = item_key(self->arena, &(Item){.name = *part, .is_folder = true});
        const char *copy = strstr(key, " (");
        if (!exercise_with_key(&self->titles, key))
            group = copy ? arena_copy(self->arena, key, (size_t)(copy - key)) : key;
    }
    return group;
}

typedef ARRAY(RankedRow) RankedRows;

static RankedRows rows_in_order(const Roll *self)
{
    RankedRows ranked = {0};
    AuthorByKey *pupils = pupils_by_name(self);
    ARRAY_EACH (Author *, each, self->authors) {
        const Author *author = *each;
        const char *order = name_order_key(self->arena, author->name);
        const char *group = group_of(self, author);
        ARRAY_EACH (Found, found, author->found) {
            found->row.group = group;
            found->row.label = found->row.pupil = author->name;
            found->row.number = author->number;
            check_carried_name(self, author, found, pupils);
            RankedRow next = {author->first, found, order, ranked.count};
            ARRAY_PUSH(self->arena, ranked, next);
        }
    }
    shfree(pupils);
    ARRAY_SORT(ranked, compare_ranked);
    return ranked;
}

/* Work that is for no level of a term is named in a warning, and beside its pupil. */
static void leave_out(const Roll *self, const Submission *row, ClassMember *member)
{
    const char *cause = row->problem;
    if (!cause && row->versions.count > 0)
        cause = row->versions.items->problem ? row->versions.items->problem
                                             : _("it is not named after one of the exercises");
    if (!cause)
        return;
    cause = arena_printf(self->arena, _("not graded: %s"), cause);
    pass_over(row->path, cause, self->diagnostics);
    member->problem = arena_printf(self->arena, "%s: %s", row->name, cause);
}

Class *classes_of_roll(const Roll *self)
{
    doubt_the_unnamed(self);
    join_across_exercises(self);
    Class *classes = ARENA_NEW(self->arena, Class, self->exercises.count);
    ClassMember *members = ARENA_NEW(self->arena, ClassMember, self->authors.count);
    int pupils = 0;
    bool only_files = !self->exercises.term;
    RankedRows ranked = rows_in_order(self);
    ARRAY_EACH (const RankedRow, each, ranked) {
        Author *author = each->author;
        if (!author->owner) {
            members[pupils].nothing = (Submission){
                author->name,       author->name,       author->number,  each->found->row.group,
                author->home->path, author->home->name, .owner = pupils, .problem = _("nothing was handed in")};
            author->owner = ++pupils;
        }
        Submission row = each->found->row;
        row.owner = author->owner - 1;
        only_files &= author->naming == NAMED_BY_FILE;
        if (each->found->exercise)
            ARRAY_PUSH(self->arena, classes[each->found->exercise - self->exercises.items].rows, row);
        else
            leave_out(self, &row, &members[row.owner]);
    }
    for (int i = 0; i < self->exercises.count; i++)
        classes[i] = (Class){classes[i].rows, members, pupils, only_files};
    return classes;
}
