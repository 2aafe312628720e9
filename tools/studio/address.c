#include "tools/studio/address.h"

#include "tools/studio/pages.h"
#include "tools/studio/program_page.h"

/* Each of these fills in the work, and returns NULL or why it cannot. */

static const char *find_mine(const Pupil *pupil, Arena *arena, const char *place, Work *work)
{
    bool is_hand_out = starts_with(place, EXERCISE_WORK "/") && file_ends_in(place, ENDING_ZIP);
    const char *name = name_made_safe(arena, file_base_name(place));
    const char *path = pupil_path(pupil, arena, is_hand_out ? EXERCISE_WORK : OWN_PROGRAMS, name, "");
    if (file_kind(path) != FILE_REGULAR || !(is_hand_out || language_of_file(path)))
        return arena_printf(arena,
                            _("%s is not among your work here. An address names it, and holds nothing of it: to send "
                              "it to someone, use the button Share."),
                            name);
    *(is_hand_out ? &work->exercise : &work->program) = path;
    return NULL;
}

static const char *take_program(const Pupil *pupil, Arena *arena, ZipMembers members, Work *work)
{
    const char *name = name_made_safe(arena, file_base_name(members.items[0].name));
    WorkFiles files = {0};
    ARRAY_PUSH(arena, files, (WorkFile){name, .bytes = members.items[0].bytes});
    if (members.count > 1)
        ARRAY_PUSH(arena, files, (WorkFile){with_ending(arena, name, ".txt"), .bytes = members.items[1].bytes});
    const char *stem = pupil_path(pupil, arena, OWN_PROGRAMS, with_ending(arena, name, ""), "");
    work->program = work_files_add(arena, files, stem);
    return work->program ? NULL : cannot_save(arena, stem);
}

static const char *take_hand_out(Pupil *pupil, Arena *arena, ZipMembers members, Work *work)
{
    const char *first = members.items[0].name;
    const char *name = name_made_safe(arena, arena_copy(arena, first, strcspn(first, "/")));
    ARRAY_EACH (ZipMember, member, members)
        member->name = name_made_safe(arena, file_base_name(member->name));
    Diagnostics diagnostics = {.arena = arena};
    Exercise exercise = hand_out_of_members(name, members, &diagnostics);
    if (diagnostics.errors)
        return error_in_words(arena, diagnostics_first_error(&diagnostics));
    if (exercise.tasks.count == 0)
        return link_is_damaged();
    const char *zip = pupil_path(pupil, arena, EXERCISE_WORK, name, ".zip");
    work->exercise = zip;
    notes_refresh(&pupil->progress);
    return hand_out_keep(arena, &pupil->progress, zip, &exercise) ? NULL : cannot_save(arena, zip);
}

typedef struct {
    Studio *studio;
    Link link;
} LinkOpening;

static void open_now(void *target, int command, int value)
{
    (void)command, (void)value;
    const LinkOpening *opening = target;
    Studio *studio = opening->studio;
    const Link *link = &opening->link;
    Arena *arena = arena_new();
    Work work = work_new();
    const char *problem = NULL;
    switch (link->kind) {
    case LINK_TO_MINE: problem = find_mine(&studio->pupil, arena, link->place, &work); break;
    case LINK_TO_PROGRAM: problem = take_program(&studio->pupil, arena, link->files, &work); break;
    case LINK_TO_HAND_OUT: problem = take_hand_out(&studio->pupil, arena, link->files, &work); break;
    default: work.exercise = link->place; work.is_level = true;
    }
    if (problem)
        studio_say(studio, _("This cannot be opened"), problem);
    else
        program_page_open(studio, &work);
    arena_free(arena);
}

void link_open(Studio *studio, Link link)
{
    LinkOpening *opening = ARENA_NEW(studio->arena, LinkOpening, 1);
    *opening = (LinkOpening){studio, link};
    if (link.kind != LINK_TO_MAP)
        who_greet(studio, (Handler){open_now, opening, 0, 0});
}

/* A link to the map, if the page has no address. */
static Link place_of(const Studio *studio, const Page *page, Arena *arena)
{
    const LiveRun *run = program_page_run(page);
    const Lesson *lesson = run ? run->lesson : NULL;
    if (lesson && lesson->is_answer && lesson->number)
        return (Link){LINK_TO_LEVEL, .place = lesson->id};
    if (lesson && lesson->is_answer)
        return (Link){LINK_TO_MINE, .place = arena_printf(arena, "%s.zip", lesson->id)};
    const char *path = run ? run->box->file->options.path : "";
    const char *name = file_base_name(path);
    const char *own = pupil_path(&studio->pupil, arena, OWN_PROGRAMS, name, "");
    if (run && (strcmp(path, own) == 0 || file_same(path, own))) /* A new program has no file yet. */
        return (Link){LINK_TO_MINE, .place = arena_printf(arena, OWN_PROGRAMS "/%s", name)};
    return (Link){LINK_TO_MAP, .place = NULL};
}

/* Finds the entry that stands for the stack up to each page. */
static HistoryEntry *entries_of(const Studio *studio, Arena *arena)
{
    HistoryEntry *entries = ARENA_NEW(arena, HistoryEntry, studio->pages.count);
    for (int i = 0; i < studio->pages.count; i++) {
        entries[i].text = link_write(arena, place_of(studio, &studio->pages.items[i], arena));
        if (i > 0 && !*entries[i].text)
            entries[i] = (HistoryEntry){entries[i - 1].text, entries[i - 1].pages_over + 1};
    }
    return entries;
}

/* How many pages must stay for the entry to show; 0 if none has its address. */
static int count_pages_for(const Studio *studio, HistoryEntry wanted)
{
    Arena *arena = arena_new();
    const HistoryEntry *entries = entries_of(studio, arena);
    int count = 0;
    for (int i = 0; i < studio->pages.count; i++)
        if (strcmp(entries[i].text, wanted.text) == 0 && entries[i].pages_over <= wanted.pages_over)
            count = i + 1;
    arena_free(arena);
    return count;
}

/* The pages have closed. If one would not, this waits for its answer, and its address comes back meanwhile. */
static void open_wanted(void *target, int command, int value)
{
    (void)command, (void)value;
    Address *address = target;
    address->state = ADDRESS_OPENING;
    link_open(address->studio, address->wanted);
}

void address_arrive(Address *address, const char *text, int pages_over)
{
    Studio *studio = address->studio;
    bool was_asked_for = address->state == ADDRESS_STEPPING_BACK && strcmp(text, address->entry.text) == 0;
    address->entry = (HistoryEntry){arena_text(studio->arena, text), pages_over};
    address->state = ADDRESS_SHOWN;
    if (was_asked_for)
        return;
    int count = count_pages_for(studio, address->entry);
    const char *problem = count > 0 ? NULL : link_read(studio->arena, text, &address->wanted);
    if (count > 0) {
        studio_keep_pages(studio, count, (Handler){0});
    } else if (problem) {
        studio_say(studio, _("This cannot be opened"), problem);
        address->state = ADDRESS_OPENING;
    } else {
        studio_to_map_then(studio, (Handler){open_wanted, address, 0, 0});
    }
}

static HistoryMove move_towards(Address *address, HistoryEntry shown)
{
    HistoryEntry *entry = &address->entry;
    bool is_opening = address->state == ADDRESS_OPENING;
    address->state = ADDRESS_SHOWN;
    if (strcmp(shown.text, entry->text) != 0) {
        *entry = (HistoryEntry){arena_text(address->studio->arena, shown.text), 0};
        return is_opening ? HISTORY_REPLACE : HISTORY_PUSH;
    }
    if (shown.pages_over > entry->pages_over) {
        entry->pages_over++;
        return HISTORY_PUSH;
    }
    if (shown.pages_over == entry->pages_over)
        return HISTORY_STAYS;
    address->state = ADDRESS_STEPPING_BACK;
    return HISTORY_BACK;
}

HistoryMove address_follow(Address *address)
{
    const Studio *studio = address->studio;
    /* A link stays in the address until it is known whose work it goes to, so a reload meanwhile loses nothing. */
    bool is_asking_who = !studio->has_greeted && studio->pages.count > 1;
    if (is_asking_who || address->state == ADDRESS_STEPPING_BACK)
        return HISTORY_STAYS;
    Arena *arena = arena_new();
    HistoryMove move = move_towards(address, entries_of(studio, arena)[studio->pages.count - 1]);
    arena_free(arena);
    return move;
}
