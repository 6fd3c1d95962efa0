/* printf reads its format and the strings that it prints. The program has loaded the other arguments itself. */
#include "hooks.h"

#include <printf.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ARGUMENTS = 64 };

BLIND_SPOT(unusual_read, "`printf` with numbered or wide strings", true);
BLIND_SPOT(unusual_write, "`printf` with %n", false);

static void note_unusual(const char *format) {
    int types[MOST_ARGUMENTS] = {0};
    size_t count = parse_printf_format(format, MOST_ARGUMENTS, types);
    for (size_t i = 0; i < count; i++) {
        if (i >= MOST_ARGUMENTS || types[i] == PA_STRING || types[i] == PA_WSTRING)
            unusual_read.taken = true;
        else if (types[i] & PA_FLAG_PTR)
            unusual_write.taken = true;
    }
}

/* A width or a precision. */
static int number(const char **at, va_list *arguments) {
    if (**at != '*')
        return **at >= '0' && **at <= '9' ? (int)strtol(*at, (char **)at, 10) : 0;
    ++*at;
    return va_arg(*arguments, int);
}

/* False if it meets a conversion that it does not know. */
static bool note_strings(const char *at, va_list *arguments, uintptr_t code) {
    for (; (at = strchr(at, '%')); at++) {
        at += 1 + strspn(at + 1, "-+ #0'I");
        number(&at, arguments);
        int precision = *at == '.' ? (at++, number(&at, arguments)) : -1;
        size_t modifiers = strspn(at, "hlLqjzZt");
        bool is_long_double = *at == 'L' || *at == 'q' || modifiers == 2;
        at += modifiers;
        if (!*at)
            break;
        if (*at == 's' && !modifiers)
            acct_hook_string(va_arg(*arguments, const char *), precision < 0 ? SIZE_MAX : (size_t)precision, code);
        else if (strchr("diouxXcp", *at))
            (void)va_arg(*arguments, intptr_t);
        else if (strchr("aAeEfFgG", *at))
            is_long_double ? (void)va_arg(*arguments, long double) : (void)va_arg(*arguments, double);
        else if (*at != '%' && *at != 'm')
            return false;
    }
    return true;
}

static int print(FILE *file, const char *format, va_list arguments, uintptr_t code) {
    if (acct_collector && format) {
        va_list copy;
        va_copy(copy, arguments);
        acct_hook_string(format, SIZE_MAX, code);
        if (!note_strings(format, &copy, code))
            note_unusual(format);
        va_end(copy);
    }
    return vfprintf(file, format, arguments);
}

int acct_hook_vfprintf(FILE *file, const char *format, va_list arguments) {
    return print(file, format, arguments, CALLER);
}

int acct_hook_vprintf(const char *format, va_list arguments) {
    return print(stdout, format, arguments, CALLER);
}

int acct_hook_fprintf(FILE *file, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int printed = print(file, format, arguments, CALLER);
    va_end(arguments);
    return printed;
}

int acct_hook_printf(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int printed = print(stdout, format, arguments, CALLER);
    va_end(arguments);
    return printed;
}
