/* The studio's small pictures. Each fills the height of its rectangle. */
#ifndef ORNAMENTS_H
#define ORNAMENTS_H

#include "runtime/view/kit/ui.h"
#include "runtime/world/world.h"

/* Those that are not earned are outlines. */
void draw_stars(Ui *ui, Rect rect, int stars);

void draw_number(Ui *ui, Rect rect, int number, Colour colour);
void draw_mascot(Ui *ui, Rect rect, Language language, bool happy);
void draw_thumbnail(Ui *ui, Rect rect, const World *world);
void draw_file_icon(Ui *ui, Rect rect, bool is_folder);

#endif
