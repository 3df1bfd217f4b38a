/* The look of the panels: every colour, and the lengths that they share, in points. */
#ifndef PANELS_THEME_H
#define PANELS_THEME_H

#define THEME_WINDOW 0x0E1016FFU
#define THEME_PANEL 0x171A23FFU
#define THEME_RAISED 0x222634FFU
#define THEME_BORDER 0x2E3345FFU
#define THEME_HOVER 0xFFFFFF14U
#define THEME_GRID 0xFFFFFF0CU
#define THEME_SHADOW 0x00000070U
#define THEME_VEIL 0x07080CC8U

#define THEME_TEXT 0xE7EAF3FFU
#define THEME_MUTED 0x9BA3B9FFU
#define THEME_FAINT 0x666E86FFU
#define THEME_DISABLED 0x444A5EFFU
#define THEME_INK 0x0E1016FFU /* text on a bright fill */
#define THEME_ERROR 0xFF8585FFU

#define THEME_ACCENT 0x62B0FFFFU
#define THEME_SELECTION 0x62B0FF38U
#define THEME_PLAYHEAD 0xFFFFFFFFU
#define THEME_MARKER 0xFFCB57FFU
#define THEME_CHANGED 0xFFCB57FFU
#define THEME_SECOND_PAD 0xFFA066FFU

#define THEME_RECORDING 0xFF5C6CFFU
#define THEME_PLAYING 0x4FD18BFFU
#define THEME_PAUSED 0xFFCB57FFU
#define THEME_LOCKED 0xC08CFFFFU

#define THEME_CACHED 0x3DBE7EFFU
#define THEME_PLAYED 0x52806EFFU /* but no longer cached */
#define THEME_STALE 0x727A94FFU
#define THEME_LAG 0xF0616DFFU
#define THEME_ENDED 0xA07BEAFFU

#define THEME_SMALL 11.0F
#define THEME_BODY 13.0F
#define THEME_HEADING 17.0F
/* The layout has no canvas to measure with, so it allows this much for a small letter. */
#define THEME_LETTER 6.8F

#define THEME_GAP 12.0F
#define THEME_CORNER 8.0F
#define THEME_ROW 19.0F
#define THEME_BAR 12.0F /* a scroll bar, with its margins */

#endif
