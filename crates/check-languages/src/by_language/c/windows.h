/* Stands in for the little of Windows that a console game uses. It is also conio.h. */
#if !defined PENCIL_CHECK_WINDOWS_H && !defined _WIN32
#define PENCIL_CHECK_WINDOWS_H

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef void *HANDLE;
typedef unsigned short WORD;
typedef unsigned long DWORD;

#define CP_UTF8 65001
#define STD_OUTPUT_HANDLE 1
#define FOREGROUND_BLUE 1
#define FOREGROUND_GREEN 2
#define FOREGROUND_RED 4
#define FOREGROUND_INTENSITY 8

/* Colours, sounds and delays change no word of a game. */
static inline int pencil_check_nothing(void) { return 1; }
#define GetStdHandle(which) ((HANDLE)0)
#define SetConsoleTextAttribute(handle, colour) pencil_check_nothing()
#define SetConsoleCP(page) pencil_check_nothing()
#define SetConsoleOutputCP(page) pencil_check_nothing()
#define SetConsoleTitle(title) pencil_check_nothing()
#define Beep(pitch, length) pencil_check_nothing()
#define Sleep(length) pencil_check_nothing()

/* "Press any key" goes on at once. */
static inline int getch(void) { return '\r'; }
#define _getch getch
#define clrscr() pencil_check_nothing()

#define printf_s printf
#define _stricmp strcasecmp
#define stricmp strcasecmp
#define strcmpi strcasecmp

/* Windows still has gets. Called with no declaration, it would return a broken pointer. */
static inline char *gets_s(char *line, size_t size) {
    size_t length = 0;
    int next;
    while ((next = getchar()) != EOF && next != '\n')
        if (length + 1 < size) line[length++] = (char)next;
    line[length] = '\0';
    return next == EOF && length == 0 ? NULL : line;
}
#define gets(line) gets_s(line, (size_t)-1)

/* As scanf, but the size of each text follows it among the arguments. */
static inline int scanf_s(const char *format, ...) {
    void *places[8] = {0};
    int count = 0;
    const char *at = format;
    va_list arguments;
    va_start(arguments, format);
    while ((at = strchr(at, '%')) != NULL && count < 8) {
        int is_stored = at[1] != '*' && at[1] != '%';
        at += 1 + strspn(at + 1, "*0123456789hlLjzt");
        if (*at == '\0') break;
        if (is_stored) places[count++] = va_arg(arguments, void *);
        if (is_stored && strchr("cs[", *at)) (void)va_arg(arguments, unsigned);
        at++;
    }
    va_end(arguments);
    return scanf(format, places[0], places[1], places[2], places[3], places[4], places[5],
                 places[6], places[7]);
}

#endif
