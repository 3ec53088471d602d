/* Tells the checker when the program waits for a line. `words.rs` gives the rule.
   Each C library has its own way to put a function before its reads. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define END 4

static int is_announced;

static void announce(void) {
    static FILE *messages;
    if (is_announced) return;
#ifdef _WIN32
    if (!messages) messages = _wfopen(_wgetenv(L"PENCIL_CHECK_MESSAGES"), L"ab");
#else
    if (!messages) messages = fopen(getenv("PENCIL_CHECK_MESSAGES"), "a");
#endif
    if (messages) fputs("waits\n", messages), fflush(messages);
    is_announced = 1;
}

/* Returns how many of the bytes that were read are the program's. */
static long after_reading(const char *bytes, long count) {
    if (count < 0) return count;
    int last = count ? bytes[count - 1] : END;
    is_announced = last != '\n' && last != END;
    return last == END ? 0 : count;
}

#ifdef _WIN32
#include <io.h>
#include <windows.h>

static BOOL WINAPI read_file(HANDLE file, void *bytes, DWORD most, DWORD *count, OVERLAPPED *place) {
    int is_keyboard = file == (HANDLE)_get_osfhandle(0) && GetFileType(file) == FILE_TYPE_PIPE;
    if (is_keyboard) announce();
    BOOL has_read = ReadFile(file, bytes, most, count, place);
    if (is_keyboard && has_read) *count = after_reading((char *)bytes, *count);
    return has_read;
}

/* Nobody is there to press a key. */
static int any_key(void) { return '\r'; }
static int (*run)(const char *);
static int run_unless_pause(const char *command) { return command && !_strnicmp(command, "pause", 5) ? 0 : run(command); }

/* Has a module call `ours` where it calls the function that it imports by `name`. Returns that function. */
static ULONG_PTR redirect(HMODULE module, const char *name, ULONG_PTR ours) {
    char *base = (char *)module;
    if (!base) return 0;
    IMAGE_NT_HEADERS *header = (IMAGE_NT_HEADERS *)(base + ((IMAGE_DOS_HEADER *)base)->e_lfanew);
    DWORD imports = header->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress;
    for (IMAGE_IMPORT_DESCRIPTOR *from = (IMAGE_IMPORT_DESCRIPTOR *)(base + imports); from->OriginalFirstThunk; from++) {
        ULONG_PTR *names = (ULONG_PTR *)(base + from->OriginalFirstThunk), *slot = (ULONG_PTR *)(base + from->FirstThunk);
        for (; *names; names++, slot++) {
            if (IMAGE_SNAP_BY_ORDINAL(*names) || strcmp(base + *names + sizeof(WORD), name)) continue;
            DWORD rights;
            ULONG_PTR theirs = *slot;
            if (!VirtualProtect(slot, sizeof *slot, PAGE_EXECUTE_READWRITE, &rights)) return 0;
            *slot = ours;
            VirtualProtect(slot, sizeof *slot, rights, &rights);
            return theirs;
        }
    }
    return 0;
}

static void listen_in(void) {
    redirect(GetModuleHandleA("msvcrt.dll"), "ReadFile", (ULONG_PTR)read_file);
    redirect(GetModuleHandleA("ucrtbase.dll"), "ReadFile", (ULONG_PTR)read_file);
    redirect(GetModuleHandleA(NULL), "_getch", (ULONG_PTR)any_key);
    run = (int (*)(const char *))redirect(GetModuleHandleA(NULL), "system", (ULONG_PTR)run_unless_pause);
    /* A console shows all at once, and a pipe would hold it back. */
    setvbuf(stdout, NULL, _IONBF, 0);
    setvbuf(stderr, NULL, _IONBF, 0);
}

#else
#include <sys/uio.h>
#include <unistd.h>

/* It comes after a program's own function of this name, and before the library's. */
__attribute__((weak)) ssize_t read(int file, void *bytes, size_t most) {
    struct iovec piece = {bytes, most};
    if (file != 0 || !isatty(0) || !getenv("PENCIL_CHECK_MESSAGES")) return readv(file, &piece, 1);
    announce();
    return after_reading((char *)bytes, readv(0, &piece, 1));
}

static ssize_t read_keys(void *unused, char *bytes, size_t most) {
    struct iovec piece = {bytes, most};
    (void)unused;
    announce();
    return after_reading(bytes, readv(0, &piece, 1));
}

#ifdef __APPLE__
static int read_stream(void *unused, char *bytes, int most) { return (int)read_keys(unused, bytes, most); }
static void listen_in(void) { stdin->_read = read_stream; }
#else
#ifdef __cplusplus
#include <ext/stdio_sync_filebuf.h>
#include <iostream>
#endif

static void listen_in(void) {
    cookie_io_functions_t functions = {read_keys, NULL, NULL, NULL};
    stdin = fopencookie(NULL, "r", functions);
    stdin->_fileno = 0;
    /* As with a terminal, a read then shows the prompt before it. */
    setvbuf(stdin, NULL, _IOLBF, BUFSIZ);
#ifdef __cplusplus
    static std::ios_base::Init streams;
    std::cin.rdbuf(new __gnu_cxx::stdio_sync_filebuf<char>(stdin));
#endif
}
#endif
#endif

__attribute__((constructor(101))) static void start(void) {
    if (getenv("PENCIL_CHECK_MESSAGES")) listen_in();
}
