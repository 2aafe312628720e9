#include "tools/studio/link.h"

#include "runtime/view/window.h"
#include "tools/school/report/report.h"
#include "tools/studio/pages.h"

#include <ctype.h>
#include <stdlib.h>
#include <zlib.h>

static const char VERSION[] = "v1/", MINE[] = "mine/", PROGRAM[] = "program", HAND_OUT[] = "hand-out";
static const char DIGITS[] = "abcdefghijklmnopqrstuvwxyz234567", ABOUT_FILE[] = "link.ini";

/* Many servers and mail programs refuse a longer link. */
enum { LONGEST_LINK = 8000, MOST_LINK_MIB = 1, MOST_LINK_FILES = 500, LONGEST_FILE_NAME = 200 };

/* Each of the values has so many bits, which are dealt out in groups of another size. */
static Bytes regroup(Arena *arena, Bytes values, int from_bits, int to_bits)
{
    Stream groups = {0};
    unsigned held = 0;
    int count = 0;
    for (size_t i = 0; i < values.size; i++) {
        held = held << from_bits | (unsigned char)values.start[i];
        for (count += from_bits; count >= to_bits; count -= to_bits)
            stream_byte(&groups, (int)(held >> (count - to_bits)) & ((1 << to_bits) - 1));
    }
    if (count > 0 && to_bits < from_bits)
        stream_byte(&groups, (int)(held << (to_bits - count)) & ((1 << to_bits) - 1));
    return stream_close_bytes(&groups, arena);
}

static Bytes files_in_a_row(Arena *arena, ZipMembers files)
{
    Stream row = {0};
    ARRAY_EACH (const ZipMember, file, files)
        stream_printf(&row, "%s%c%s%c", file->name, 0, file->bytes.start, 0);
    return stream_close_bytes(&row, arena);
}

static void write_files(Stream *text, Arena *arena, ZipMembers files)
{
    Bytes row = files_in_a_row(arena, files);
    uLongf size = compressBound((uLong)row.size);
    char *packed = arena_alloc(arena, size);
    if (compress((Bytef *)packed, &size, (const Bytef *)row.start, (uLong)row.size) != Z_OK)
        out_of_memory();
    Bytes digits = regroup(arena, (Bytes){packed, size}, 8, 5);
    stream_printf(text, "/%zu/", digits.size);
    for (size_t i = 0; i < digits.size; i++)
        stream_byte(text, DIGITS[(int)digits.start[i]]);
}

/* All but its files. */
static const char *head_of(Arena *arena, Link link)
{
    if (link.kind == LINK_TO_MAP)
        return "";
    if (link.kind == LINK_TO_PROGRAM || link.kind == LINK_TO_HAND_OUT)
        return arena_printf(arena, "%s%s", VERSION, link.kind == LINK_TO_PROGRAM ? PROGRAM : HAND_OUT);
    Stream text = {0};
    stream_printf(&text, "%s%s", VERSION, link.kind == LINK_TO_MINE ? MINE : "");
    for (const unsigned char *at = (const unsigned char *)link.place; *at; at++)
        if (*at < 0x80 && (isalnum(*at) || strchr("/-.", *at)))
            stream_byte(&text, *at);
        else
            stream_printf(&text, "%%%02X", *at);
    return stream_close(&text, arena);
}

const char *link_write(Arena *arena, Link link)
{
    Stream text = {0};
    stream_put(&text, head_of(arena, link));
    if (link.files.count > 0)
        write_files(&text, arena, link.files);
    return stream_close(&text, arena);
}

static const char *cut_short(void)
{
    return _("This link has been cut short. Copy all of it, or ask for it again.");
}

const char *link_is_damaged(void)
{
    return _("This link is damaged. Ask for it again.");
}

static const char *too_large(void)
{
    return _("This link holds more than karelc takes. Ask for a file in its place.");
}

static const char *without_escapes(Arena *arena, const char *text)
{
    Stream plain = {0};
    for (; *text; text++)
        if (*text == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2])) {
            stream_byte(&plain, (int)strtol((char[]){text[1], text[2], '\0'}, NULL, 16));
            text += 2;
        } else {
            stream_byte(&plain, *text);
        }
    return stream_close(&plain, arena);
}

static const char *unpack_files(Arena *arena, Bytes packed, ZipMembers *files)
{
    uLongf size = MOST_LINK_MIB << 20;
    Arena *scratch = arena_new();
    Bytef *most_room = arena_alloc(scratch, size);
    int result = uncompress(most_room, &size, (const Bytef *)packed.start, (uLong)packed.size);
    const char *room = arena_copy(arena, most_room, result == Z_OK ? size : 0);
    arena_free(scratch);
    if (result != Z_OK)
        return result == Z_BUF_ERROR ? too_large() : link_is_damaged();
    for (const char *name = room; name < room + size && files->count <= MOST_LINK_FILES;) {
        const char *text = strchr(name, '\0') + 1;
        if (text >= room + size)
            return link_is_damaged();
        ARRAY_PUSH(arena, *files, (ZipMember){name, {text, strlen(text)}, NULL});
        name = strchr(text, '\0') + 1;
    }
    return NULL;
}

/* The text starts at the slash before the number. */
static const char *read_files(Arena *arena, const char *text, ZipMembers *files)
{
    char *at = NULL;
    unsigned long long count = *text ? strtoull(text + 1, &at, 10) : 0;
    if (!at || !*at)
        return cut_short();
    if (count > MOST_LINK_MIB << 20)
        return too_large();
    Stream stream = {0};
    for (; *at && stream.size < count; at++) {
        const char *digit = strchr(DIGITS, tolower((unsigned char)*at));
        if (digit)
            stream_byte(&stream, (int)(digit - DIGITS));
    }
    Bytes digits = stream_close_bytes(&stream, arena);
    return digits.size < count ? cut_short() : unpack_files(arena, regroup(arena, digits, 5, 8), files);
}

static const char *check_files(const Link *link)
{
    if (link->files.count > MOST_LINK_FILES)
        return too_large();
    ARRAY_EACH (const ZipMember, file, link->files)
        if (file->problem || strlen(file->name) > LONGEST_FILE_NAME)
            return link_is_damaged();
    if (link->files.count == 0)
        return link_is_damaged();
    if (link->kind == LINK_TO_HAND_OUT)
        return NULL;
    const ZipMember *files = link->files.items;
    bool has_only_world = link->files.count == 1 || (link->files.count == 2 && file_ends_in(files[1].name, ENDING_TXT));
    return language_of_file(files[0].name) && has_only_world ? NULL : link_is_damaged();
}

static const char *read_level(Arena *arena, const char *text, Link *link)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '/' || text[length] == '-')
        length++;
    const char *name = arena_copy(arena, text, length);
    Levels levels = course_levels(arena);
    const Level *found = strchr(name, '/') ? course_find(levels, name) : NULL;
    if (found) {
        *link = (Link){LINK_TO_LEVEL, .place = arena_printf(arena, "%s/%s", found->track, found->name)};
        return NULL;
    }
    bool is_cut = starts_with(PROGRAM, name) || starts_with(HAND_OUT, name) || starts_with(MINE, name);
    ARRAY_EACH (const Level, level, levels)
        is_cut |= starts_with(arena_printf(arena, "%s/%s", level->track, level->name), name);
    return is_cut ? cut_short() : _("This karelc has no such level. The link is damaged, or is for a newer release.");
}

/* Its files follow in the text, unless it has them already. */
static const char *read_link(Arena *arena, const char *text, Link *link)
{
    text = without_escapes(arena, text);
    if (!*text)
        return NULL;
    if (strlen(text) <= strlen(VERSION) && *text == *VERSION)
        return cut_short();
    if (!starts_with(text, VERSION))
        return *text == 'v' && strtol(text + 1, NULL, 10) > 1 ? made_by_newer_karelc() : link_is_damaged();
    text += strlen(VERSION);
    if (starts_with(text, MINE)) {
        *link = (Link){LINK_TO_MINE, .place = text + strlen(MINE)};
        return NULL;
    }
    const char *word = arena_copy(arena, text, strcspn(text, "/"));
    if (strcmp(word, PROGRAM) != 0 && strcmp(word, HAND_OUT) != 0)
        return read_level(arena, text, link);
    link->kind = strcmp(word, PROGRAM) == 0 ? LINK_TO_PROGRAM : LINK_TO_HAND_OUT;
    const char *problem = link->files.count > 0 ? NULL : read_files(arena, text + strlen(word), &link->files);
    return problem ? problem : check_files(link);
}

const char *link_read(Arena *arena, const char *text, Link *link)
{
    *link = (Link){LINK_TO_MAP, .place = NULL};
    return read_link(arena, text, link);
}

const char *link_read_file(Arena *arena, const char *path, Link *link)
{
    *link = (Link){LINK_TO_MAP, .place = NULL};
    Bytes zip = read_bytes(arena, path);
    if (!zip.start || zip_unpack(arena, zip, &(size_t){0}, &link->files) || link->files.count == 0)
        return link_is_damaged();
    const ZipMember *about = &link->files.items[--link->files.count];
    const char *head = key_get(arena, source_of_text(arena, ABOUT_FILE, about->bytes.start), "link");
    return head ? read_link(arena, head, link) : link_is_damaged();
}

bool link_is_in_file(const char *path)
{
    Arena *arena = arena_new();
    Bytes zip = file_ends_in(path, ENDING_ZIP) ? read_bytes(arena, path) : (Bytes){0};
    ZipMembers members = {0};
    bool is_small_zip = zip.start && zip.size < MOST_FILE_MIB << 20 && !zip_unpack(arena, zip, &(size_t){0}, &members);
    bool is_link = is_small_zip && members.count > 0 && strcmp(members.items[members.count - 1].name, ABOUT_FILE) == 0;
    arena_free(arena);
    return is_link;
}

Link link_to_hand_out(Arena *arena, const Exercise *exercise, const char *name)
{
    Exercise named = *exercise;
    named.files.name = name;
    return (Link){LINK_TO_HAND_OUT, .files = hand_out_texts(arena, &named)};
}

static bool is_challenge(Link link)
{
    return link.kind == LINK_TO_HAND_OUT && starts_with(link.files.items[0].name, CHALLENGE);
}

/* A hand-out's files are a hand-out as they are, and go by the zip's name. A challenge must keep its own. */
static Bytes as_file(Arena *arena, Link link)
{
    ZipMembers members = {0};
    ARRAY_EACH (const ZipMember, file, link.files)
        ARRAY_PUSH(arena, members, *file);
    const char *about = arena_printf(arena, "link: %s\n", head_of(arena, link));
    if (link.kind != LINK_TO_HAND_OUT || is_challenge(link))
        ARRAY_PUSH(arena, members, (ZipMember){ABOUT_FILE, {about, strlen(about)}, NULL});
    return zip_pack(arena, members);
}

const char *link_give_label(const Studio *studio)
{
    return studio->site ? N_("Copy a link") : N_("Save it as one file");
}

void link_give(Studio *studio, Link link, const char *name)
{
    Arena *arena = arena_new();
    const char *after = link_write(arena, link);
    const char *whole = studio->site ? arena_printf(arena, "%s#%s", studio->site, after) : NULL;
    if (whole && strlen(whole) <= LONGEST_LINK && !link_read(arena, after, &(Link){0})) {
        window_copy(whole);
        studio_say(studio, _("The link is copied"),
                   is_challenge(link)
                       ? _("Paste it into a message. It opens your challenge as a level for your friend. "
                           "To try it yourself, paste it into a new tab.")
                       : _("Paste it into a message, or into Moodle."));
    } else {
        studio_give_file(studio, arena_printf(arena, "%s.zip", name), as_file(arena, link));
        if (whole)
            studio_say(studio, _("This is too much for a link"),
                       _("It is in a file, which you can send in its place."));
    }
    arena_free(arena);
}
