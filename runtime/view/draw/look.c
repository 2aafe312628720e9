#include "runtime/view/draw/look.h"

/* Walls. Each fills its square, and joins its neighbours. */

static Rect square_of(const Placement *place)
{
    int side = (int)ceil(place->side);
    return (Rect){(int)(place->centre.x - side / 2.0), (int)(place->centre.y - side / 2.0), side, side};
}

static void draw_courses(const Placement *place, const Look *look, int courses)
{
    Rect square = square_of(place);
    int joint = MAX(1, square.width / 26);
    for (int course = 0; course < courses; course++) {
        int top = square.y + course * square.height / courses;
        int bottom = square.y + (course + 1) * square.height / courses;
        for (int quarter = -(course % 2); quarter < 4; quarter += 2) {
            int left = square.x + quarter * square.width / 4;
            int right = square.x + (quarter + 2) * square.width / 4;
            Rect brick = {left + joint / 2, top + joint / 2, right - left - joint, bottom - top - joint};
            canvas_rounded(place->canvas, brick, square.width / 22, mixed(look->wall, WHITE, 0.2));
            brick.y += square.width / 30;
            brick.height -= square.width / 30;
            canvas_rounded(place->canvas, brick, square.width / 22, look->wall);
        }
    }
}

static void draw_bricks(const Placement *place, const Look *look)
{
    draw_courses(place, look, 3);
}

static void draw_blocks(const Placement *place, const Look *look)
{
    draw_courses(place, look, 2);
}

static void draw_boulders(const Placement *place, const Look *look)
{
    static const struct {
        Spot centre, half;
    } stones[] = {{{-0.2, -0.25}, {0.28, 0.23}},
                  {{0.295, -0.2}, {0.185, 0.28}},
                  {{-0.28, 0.245}, {0.2, 0.235}},
                  {{0.215, 0.295}, {0.265, 0.185}}};
    for (int i = 0; i < COUNT_OF(stones); i++) {
        Spot at = stones[i].centre;
        Spot half = stones[i].half;
        place_box(place, at, half, 0.15, mixed(look->wall, WHITE, 0.22));
        place_box(place, (Spot){at.x + 0.01, at.y + 0.02}, (Spot){half.x - 0.01, half.y - 0.02}, 0.15, look->wall);
    }
}

static void draw_hedge(const Placement *place, const Look *look)
{
    for (int i = 0; i < 9; i++) {
        int row = i / 3;
        Spot at = {(i % 3 - 1) * 0.31, (row - 1) * 0.31};
        place_disc(place, at, 0.195, look->wall);
        place_disc(place, (Spot){at.x - 0.04, at.y - 0.05}, 0.1, mixed(look->wall, WHITE, 0.13));
    }
    place_disc(place, (Spot){0.17, -0.15}, 0.04, 0xFFC2D6);
    place_disc(place, (Spot){-0.16, 0.17}, 0.035, WHITE);
}

static void draw_logs(const Placement *place, const Look *look)
{
    for (int i = 0; i < 4; i++) {
        Spot at = {i % 2 ? 0.245 : -0.245, i / 2 ? 0.245 : -0.245};
        place_disc(place, at, 0.245, look->wall);
        for (int ring = 0; ring < 4; ring++)
            place_disc(place, at, 0.195 - 0.047 * ring, mixed(look->wall, 0xF3D3A0, ring % 2 ? 0.25 : 0.45));
    }
}

static void draw_planks(const Placement *place, const Look *look)
{
    for (int i = -1; i <= 1; i++) {
        place_box(place, (Spot){0, i / 3.0}, (Spot){0.485, 0.15}, 0.04, mixed(look->wall, WHITE, i ? 0 : 0.12));
        place_disc(place, (Spot){-0.38, i / 3.0}, 0.025, look->mortar);
        place_disc(place, (Spot){0.38, i / 3.0}, 0.025, look->mortar);
    }
}

static void draw_plate(const Placement *place, const Look *look)
{
    place_box(place, (Spot){0}, (Spot){0.48, 0.48}, 0.08, look->wall);
    place_box(place, (Spot){0}, (Spot){0.27, 0.27}, 0.06, mixed(look->wall, look->mortar, 0.5));
    for (int i = -1; i <= 1; i++)
        place_line(place, (Spot){-0.16, 0.13 * i}, (Spot){0.16, 0.13 * i}, 0.05, mixed(look->wall, WHITE, 0.2));
    for (int i = 0; i < 4; i++)
        place_disc(place, (Spot){i % 2 ? 0.37 : -0.37, i / 2 ? 0.37 : -0.37}, 0.035, mixed(look->wall, WHITE, 0.45));
}

/* What is aloft. */

static void draw_cloud(const Placement *place, int kind)
{
    if (kind % 3 == 2)
        return;
    place_box(place, (Spot){0, 0.1}, (Spot){0.5, 0.12}, 0.12, WHITE);
    place_disc(place, (Spot){-0.17, -0.02}, 0.18, WHITE);
    place_disc(place, (Spot){0.12, -0.07}, 0.24, WHITE);
}

/* A handful round the place, of several sizes. */
static void scatter(const Placement *place, int kind, double radius, Colour colour)
{
    for (int i = 0; i < 5; i++) {
        int piece = 5 * kind + i;
        Spot at = {3 * chance(piece, 0) - 1.5, 3 * chance(piece, 1) - 1.5};
        place_disc(place, at, radius * (0.4 + chance(piece, 2)), colour);
    }
}

static void draw_snowfall(const Placement *place, int kind)
{
    scatter(place, kind, 0.045, WHITE);
}

static void draw_fireflies(const Placement *place, int kind)
{
    scatter(place, kind, 0.022, 0xFFF3A6);
}

static void draw_fish(const Placement *place, int kind)
{
    static const Colour colours[] = {0xFF9F5A, 0xFFD75E, 0xFF8FB1};
    scatter(place, kind, 0.04, 0xD5F6FF);
    if (kind % 2)
        return;
    place_triangle(place, (Spot){0.1, 0}, (Spot){0.38, -0.14}, (Spot){0.38, 0.14}, colours[kind % 3]);
    place_box(place, (Spot){0}, (Spot){0.22, 0.13}, 0.13, colours[kind % 3]);
    place_disc(place, (Spot){-0.11, -0.03}, 0.025, INK);
}

static void draw_heavens(const Placement *place, int kind)
{
    static const Colour colours[] = {0xFF9E7A, 0x7FD6E8, 0xC9A2FF};
    scatter(place, kind, 0.018, WHITE);
    if (kind % 4) {
        canvas_star(place->canvas, place->centre, 0.09 * place->side, kind, 0xFFE9A0);
        return;
    }
    place_disc(place, (Spot){0}, 0.24, colours[kind % 3]);
    place_line(place, (Spot){-0.38, 0.1}, (Spot){0.38, -0.1}, 0.05, 0xFFF1D6);
}

static void draw_gear(const Placement *place, int kind)
{
    Placement gear = place_within(place, (Spot){0}, kind % 2 ? 0.7 : 1.1);
    for (int tooth = 0; tooth < 4; tooth++) {
        gear.angle = kind + tooth * M_PI / 4;
        place_box(&gear, (Spot){0}, (Spot){0.42, 0.08}, 0.03, 0xEBC795);
    }
    place_disc(&gear, (Spot){0}, 0.32, 0xEBC795);
    place_disc(&gear, (Spot){0}, 0.13, 0xFBE9CC);
}

/* What stands on the land. */

static void draw_tree_or_flowers(const Placement *foot, int kind)
{
    static const Colour petals[] = {0xFF8FB1, WHITE, 0xC9A2FF};
    if (kind % 2 == 0) {
        place_line(foot, (Spot){0}, (Spot){0, -0.6}, 0.12, 0x8A5A33);
        place_disc(foot, (Spot){-0.2, -0.68}, 0.27, 0x3E9E4F);
        place_disc(foot, (Spot){0.21, -0.68}, 0.26, 0x3E9E4F);
        place_disc(foot, (Spot){0, -0.92}, 0.31, 0x4DB25C);
        place_disc(foot, (Spot){0.14, -0.8}, 0.045, 0xF0524F);
        place_disc(foot, (Spot){-0.2, -0.66}, 0.045, 0xF0524F);
        return;
    }
    for (int i = 0; i < 3; i++) {
        Spot head = {0.26 * (i - 1), i == 1 ? -0.32 : -0.2};
        place_line(foot, (Spot){0.8 * head.x, 0}, head, 0.025, 0x2F8A43);
        for (int petal = 0; petal < 5; petal++)
            place_disc(foot, (Spot){head.x + 0.06 * sin(1.257 * petal), head.y - 0.06 * cos(1.257 * petal)}, 0.042,
                       petals[(kind + i) % 3]);
        place_disc(foot, head, 0.035, YELLOW);
    }
}

static void draw_palm_or_starfish(const Placement *foot, int kind)
{
    if (kind % 2) {
        canvas_star(foot->canvas, foot->centre, 0.17 * foot->side, kind, 0xF9795E);
        return;
    }
    place_line(foot, (Spot){0}, (Spot){0.04, -0.55}, 0.1, 0xA5713F);
    place_line(foot, (Spot){0.04, -0.55}, (Spot){0.16, -1.05}, 0.085, 0xA5713F);
    Placement leaf = place_within(foot, (Spot){0.16, -1.05}, 1);
    for (int i = 0; i < 6; i++) {
        leaf.angle = 0.45 - 0.81 * i;
        place_triangle(&leaf, (Spot){0}, (Spot){0.24, -0.1}, (Spot){0.55, 0.04}, 0x2FA866);
        place_triangle(&leaf, (Spot){0}, (Spot){0.24, 0.09}, (Spot){0.55, 0.02}, 0x238C53);
    }
    place_disc(&leaf, (Spot){0}, 0.07, 0x6E4523);
}

static void draw_fir(const Placement *foot, Colour needles, Colour tips)
{
    place_line(foot, (Spot){0}, (Spot){0, -0.3}, 0.11, 0x6E4523);
    for (int tier = 0; tier < 3; tier++) {
        double base = -0.18 - 0.3 * tier;
        double half = 0.42 - 0.09 * tier;
        Spot top = {0, base - 0.55};
        place_triangle(foot, top, (Spot){-half, base}, (Spot){half, base}, mixed(needles, tips, 0.1 * tier));
        if (tier == 2)
            place_triangle(foot, top, (Spot){-0.42 * half, top.y + 0.23}, (Spot){0.42 * half, top.y + 0.23}, tips);
    }
}

static void draw_fir_or_toadstool(const Placement *foot, int kind)
{
    if (kind % 3 != 1) {
        draw_fir(foot, 0x1D6B45, 0x3F9B63);
        return;
    }
    place_box(foot, (Spot){0, -0.1}, (Spot){0.06, 0.12}, 0.04, 0xFFF3DC);
    place_box(foot, (Spot){0, -0.26}, (Spot){0.2, 0.095}, 0.095, 0xE2483D);
    place_disc(foot, (Spot){-0.08, -0.28}, 0.03, WHITE);
    place_disc(foot, (Spot){0.07, -0.25}, 0.035, WHITE);
}

static void draw_fir_or_snowman(const Placement *foot, int kind)
{
    if (kind % 3 != 1) {
        draw_fir(foot, 0x2F7D72, WHITE);
        return;
    }
    place_disc(foot, (Spot){0, -0.18}, 0.245, 0xA9C6E6);
    place_disc(foot, (Spot){0, -0.52}, 0.175, 0xA9C6E6);
    place_disc(foot, (Spot){0, -0.18}, 0.23, WHITE);
    place_disc(foot, (Spot){0, -0.52}, 0.16, WHITE);
    place_line(foot, (Spot){-0.12, -0.38}, (Spot){0.12, -0.38}, 0.06, 0xE2483D);
    place_box(foot, (Spot){0, -0.72}, (Spot){0.1, 0.07}, 0.02, INK);
    place_disc(foot, (Spot){-0.055, -0.56}, 0.02, INK);
    place_disc(foot, (Spot){0.055, -0.56}, 0.02, INK);
    place_triangle(foot, (Spot){0, -0.525}, (Spot){0, -0.475}, (Spot){0.17, -0.49}, ROBOTIN_ORANGE);
}

static void draw_tower(const Placement *foot, int kind)
{
    double top = kind % 2 ? -0.5 : -0.85;
    place_box(foot, (Spot){0, top / 2}, (Spot){0.22, -top / 2}, 0.02, 0xB9B2CF);
    place_box(foot, (Spot){0, top + 0.24}, (Spot){0.05, 0.09}, 0.05, 0x4B4470);
    place_line(foot, (Spot){0, top - 0.3}, (Spot){0, top - 0.62}, 0.02, 0x4B4470);
    place_triangle(foot, (Spot){0, top - 0.63}, (Spot){0.2, top - 0.56}, (Spot){0, top - 0.49}, YELLOW);
    place_triangle(foot, (Spot){0, top - 0.44}, (Spot){-0.3, top}, (Spot){0.3, top}, kind % 2 ? 0x6C7FE0 : 0xE0566F);
}

static void draw_crystals(const Placement *foot, int kind)
{
    static const Colour colours[] = {0x5FE0E6, 0xE58BF5, 0x8FA6FF};
    Colour colour = colours[kind % 3];
    for (int i = 0; i < 3; i++) {
        Placement shard = place_within(foot, (Spot){0}, i == 2 ? 0.85 : 0.55);
        shard.angle = i == 2 ? 0.05 : 1.2 * i - 0.6;
        place_box(&shard, (Spot){0, -0.33}, (Spot){0.13, 0.37}, 0, colour);
        place_triangle(&shard, (Spot){0, -0.95}, (Spot){-0.13, -0.69}, (Spot){0.13, -0.69}, colour);
        place_triangle(&shard, (Spot){0, -0.95}, (Spot){-0.12, -0.69}, (Spot){-0.02, 0}, mixed(colour, WHITE, 0.55));
    }
}

static void draw_crates(const Placement *foot, int kind)
{
    static const Spot places[] = {{-0.2, -0.19}, {0.2, -0.19}, {0.03, -0.58}};
    for (int i = 0; i <= (kind + 2) % 3; i++) {
        Placement crate = place_within(foot, places[i], 0.39);
        place_box(&crate, (Spot){0}, (Spot){0.5, 0.5}, 0.06, 0x9A6230);
        place_box(&crate, (Spot){0}, (Spot){0.37, 0.37}, 0, 0xD9A05B);
        place_line(&crate, (Spot){-0.37, 0.37}, (Spot){0.37, -0.37}, 0.13, 0x9A6230);
    }
}

static void draw_rocket_or_crater(const Placement *foot, int kind)
{
    if (kind % 4 != 1) {
        place_box(foot, (Spot){0}, (Spot){0.3, 0.07}, 0.07, 0x9A96C4);
        place_box(foot, (Spot){0, -0.01}, (Spot){0.25, 0.045}, 0.045, 0x4A467C);
        return;
    }
    place_triangle(foot, (Spot){0, -0.55}, (Spot){-0.32, 0}, (Spot){0.32, 0}, 0xF0524F);
    place_box(foot, (Spot){0, -0.46}, (Spot){0.16, 0.42}, 0.1, 0xF2F5FB);
    place_triangle(foot, (Spot){0, -1.14}, (Spot){-0.165, -0.79}, (Spot){0.165, -0.79}, 0xF0524F);
    place_disc(foot, (Spot){0, -0.58}, 0.085, KAREL_BLUE);
}

static void draw_cactus(const Placement *foot, int kind)
{
    Placement plant = place_within(foot, (Spot){0}, kind % 2 ? 0.6 : 1);
    place_line(&plant, (Spot){0}, (Spot){0, -0.85}, 0.19, 0x4C9A5B);
    for (int side = -1; side <= 1; side += 2) {
        Spot elbow = {0.26 * side, -0.38 - 0.07 * side};
        place_line(&plant, (Spot){0, elbow.y + 0.04}, elbow, 0.13, 0x4C9A5B);
        place_line(&plant, elbow, (Spot){elbow.x, elbow.y - 0.25}, 0.13, 0x4C9A5B);
    }
}

static void draw_coral(const Placement *foot, int kind)
{
    static const Colour colours[] = {0xFF7F8E, 0x3DBE8B, 0xB98AF0};
    Placement branch = place_within(foot, (Spot){0}, kind % 2 ? 0.6 : 0.9);
    for (int i = -1; i <= 1; i++) {
        branch.angle = 0.62 * i;
        place_line(&branch, (Spot){0}, (Spot){0, -0.45}, 0.1, colours[kind % 3]);
        place_line(&branch, (Spot){0, -0.42}, (Spot){-0.11, -0.72}, 0.08, colours[kind % 3]);
        place_line(&branch, (Spot){0, -0.42}, (Spot){0.12, -0.66}, 0.08, colours[kind % 3]);
    }
}

const Look plain_look = {"plain", NAVY,  SOFT_INK, FLOOR,       OTHER_FLOOR,
                         SEAM,    BRICK, MORTAR,   draw_bricks, .sky = BACKDROP};

/* A line each for the page, the board and the backdrop. */
/* clang-format off */
static const Look looks[] = {
    {"meadow", 0x23753A, INK,
     0xF3FBE3, 0xE3F4CB, 0xCBE5AB, 0x35904A, 0x1F6334, draw_hedge,
     0x9FD8FA, 0xE6F7FF, 0xB5E29A, 0x8FD177, 72, false, draw_cloud, draw_tree_or_flowers},
    {"beach", 0x0A6F8F, INK,
     0xFFFAEA, 0xFCEFD0, 0xEEDCB0, 0xA8703E, 0x6B4220, draw_planks,
     0x86D7F5, 0xFFF3D9, 0x4CC3E0, 0xF9E0A2, 64, false, draw_cloud, draw_palm_or_starfish},
    {"forest", 0x1B5E43, INK,
     0xF4F6E4, 0xE5ECCF, 0xCDD8AE, 0x7C4F2A, 0x452A14, draw_logs,
     0x7CC7A4, 0xDDF3C9, 0x79B985, 0x58A068, 72, true, draw_fireflies, draw_fir_or_toadstool},
    {"snow", 0x2A5DA8, INK,
     0xFFFFFF, 0xEBF4FD, 0xD0E2F4, 0x5B9BD5, 0x2F639E, draw_blocks,
     0x9DC3EE, 0xE4F0FC, 0xB9D0EE, 0xDFECFA, 66, true, draw_snowfall, draw_fir_or_snowman},
    {"castle", 0x7A2F6B, INK,
     0xFCF8F6, 0xEFE7EC, 0xDACFD9, 0x756C94, 0x474063, draw_bricks,
     0xC5B3F2, 0xFFE0D1, 0xC7B5DC, 0x9CCB8A, 62, false, draw_cloud, draw_tower},
    {"cave", 0x55329B, WHITE,
     0xF6F2FC, 0xE7DFF5, 0xCFC3E6, 0x6A5A8E, 0x1F1836, draw_boulders,
     0x2B2149, 0x51407F, 0x40326B, 0x33285A, 66, true, draw_fireflies, draw_crystals},
    {"workshop", 0x9A4313, INK,
     0xFFF9EF, 0xF7EBD8, 0xE5D2B4, 0x5E7A8A, 0x34464F, draw_plate,
     0xF7DDB5, 0xFDF0DA, 0xEFD2A6, 0xD8AE78, 42, false, draw_gear, draw_crates},
    {"space", 0x3B3AA6, WHITE,
     0xF5F8FF, 0xE2E8F8, 0xC5CFEA, 0x5560A4, 0x2E3570, draw_plate,
     0x11143A, 0x3A2F7D, 0x4E4989, 0x65619E, 34, false, draw_heavens, draw_rocket_or_crater},
    {"desert", 0xA6401F, INK,
     0xFFF8EC, 0xFBEAD2, 0xEDD3AE, 0xC06A3C, 0x7E3D1E, draw_blocks,
     0xFFC98F, 0xFFF0CF, 0xF0B27A, 0xF6CF8E, 66, true, NULL, draw_cactus},
    {"sea", 0x0B6480, INK,
     0xF1FDFB, 0xDCF4F1, 0xB9E2DE, 0x3E8296, 0x1E4E60, draw_boulders,
     0x8FE0F0, 0x56B8DE, 0x63BBD2, 0xEEDDA9, 36, false, draw_fish, draw_coral},
};
/* clang-format on */

const Look *look_named(const char *name)
{
    for (int i = 0; name && i < COUNT_OF(looks); i++)
        if (strcmp(looks[i].name, name) == 0)
            return &looks[i];
    return &plain_look;
}

/* A row of hills or peaks, so high, on land that reaches from that level to the bottom. */
static void draw_range(const Canvas *canvas, Rect rect, int level, double height, bool has_peaks, Colour colour)
{
    Canvas above = canvas_within(canvas, (Rect){rect.x, rect.y, rect.width, level - rect.y});
    double apart = height * (has_peaks ? 1.5 : 7);
    for (int i = 0; (i - 1) * apart < rect.width; i++) {
        double own = height * (0.55 + 0.45 * chance(i, has_peaks));
        Spot top = {rect.x + (i - chance(i, (unsigned)height % 4) / 2) * apart, level - own};
        if (has_peaks)
            canvas_triangle(&above, top, (Spot){top.x - 1.3 * own, level}, (Spot){top.x + 1.3 * own, level}, colour);
        else
            canvas_disc(&above, (Spot){top.x, top.y + 16 * height}, 16 * height, colour);
    }
    canvas_fill(canvas, (Rect){rect.x, level, rect.width, rect.y + rect.height - level}, colour);
}

/* This kind is low in every look, as is each sixth after it. */
enum { LOW_PROP = 1 };

/* In rows, from the back. Those in the middle are low, for a board will lie over them. */
static void draw_props(const Canvas *canvas, Rect land, double unit, const Look *look)
{
    int rows = 1 + (int)(land.height / (1.7 * unit));
    int across = 1 + (int)(land.width / (2 * unit));
    for (int i = 0; i < rows * across; i++) {
        int row = i / across;
        int column = i % across;
        Spot at = {land.x + land.width - (column + 0.1 + 0.45 * (row % 2) + 0.35 * chance(i, 6)) * 2 * unit,
                   land.y + row * (land.height - 0.7 * unit) / MAX(1, rows - 1) + unit * (0.3 * chance(i, 7) - 0.1)};
        bool is_low = row > 0 && row < rows - 1;
        double size = (0.75 + 0.25 * chance(i, 2)) * (is_low ? 0.65 : 1);
        look->draw_prop(&(Placement){canvas, at, .side = unit * size}, is_low ? LOW_PROP + 6 * i : column + row);
    }
}

void draw_backdrop(Ui *ui, Rect rect, const Look *look)
{
    Canvas canvas = canvas_within(&ui->canvas, rect);
    if (!canvas.pixels || canvas.clip.height == 0 || !look->draw_prop) {
        canvas_fill(&canvas, rect, look->sky);
        return;
    }
    double unit = MAX(8, MIN(0.3 * rect.height, scaled(ui, 96))); /* about a tree's height */
    int bottom = rect.y + rect.height;
    int horizon = bottom - look->land * rect.height / 100;
    for (int y = rect.y; y < horizon; y++)
        canvas_fill(&canvas, (Rect){rect.x, y, rect.width, 1},
                    mixed(look->sky, look->horizon, (double)(y - rect.y) / (horizon - rect.y)));

    /* From the right, where a level's page has its board. */
    int across = 1 + (int)(rect.width / (2.2 * unit));
    int down = 1 + (int)((horizon - rect.y) / (2.2 * unit));
    for (int i = 0; look->draw_aloft && i < across * down; i++) {
        int row = i / across;
        Spot at = {rect.x + rect.width - (i % across + 0.1 + 0.7 * chance(i, 3)) * 2.2 * unit,
                   rect.y + (row + 0.25 + 0.5 * chance(i, 4)) * (horizon - unit / 2 - rect.y) / down};
        look->draw_aloft(&(Placement){&canvas, at, .side = unit * (0.7 + 0.4 * chance(i, 5))}, i);
    }
    int near = horizon + (int)(0.45 * unit);
    Rect far = {rect.x, rect.y, rect.width, near - rect.y};
    double height = MIN(unit * (look->has_peaks ? 1.5 : 0.45), MAX(4, 0.8 * (horizon - rect.y)));
    draw_range(&canvas, far, horizon, height, look->has_peaks, look->far_land);
    draw_range(&canvas, rect, near, 0.3 * unit, false, look->near_land);
    draw_props(&canvas, (Rect){rect.x, near, rect.width, bottom - near}, unit, look);
}
