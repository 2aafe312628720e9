/* The right button's menu, for those who do not know the clipboard's keys. */
#ifndef PANE_MENU_H
#define PANE_MENU_H

#include "tools/studio/text/text_pane.h"

/* While it is open. Draw it over everything else. */
void pane_menu_draw(TextPane *pane, Ui *ui);

#endif
