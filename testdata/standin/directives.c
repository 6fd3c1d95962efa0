/* GCC's calls for directives, under the names that ld --wrap gives them, which the collector does not know. */
#include "standin.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define MAP_PARAMETERS size_t count, void **addresses, size_t *sizes, unsigned short *kinds
#define CONTEXT(construct, async) \
    { standin_site(__builtin_return_address(0)), construct, async, false }

enum kind { ALLOC_ONLY = 0, TO = 1, FROM = 2, TOFROM = 3, DESCRIPTOR = 5, PRESENT = 6, FORCE_DELETE = 7, RELEASE = 23 };
enum { FORCE = 128, MAX_CLAUSES = 64 };

struct clauses {
    size_t count;
    struct clause {
        struct variable variable;
        int kind;
    } items[MAX_CLAUSES];
};

/* A data region that is open on this thread. */
static _Thread_local struct region {
    struct context context;
    struct clauses clauses;
    struct region *outer;
} * innermost;

static bool condition_holds(int flags) {
    return flags & 1;
}

static bool names_data(int kind, size_t bytes, enum construct construct) {
    bool firstprivate = construct == IN_PARALLEL && kind == TO && bytes <= sizeof(double);
    return bytes && !firstprivate &&
           ((kind & ~FORCE) <= TOFROM || kind == PRESENT || kind == FORCE_DELETE || kind == RELEASE);
}

static struct clauses clauses_of(struct context context, MAP_PARAMETERS) {
    struct clauses clauses = {0};
    for (size_t i = 0, named = 0; i < count && clauses.count < MAX_CLAUSES; i++) {
        int kind = kinds[i] & 0xff;
        if (kind != DESCRIPTOR && !names_data(kind, sizes[i], context.construct))
            continue;
        const char *name = kind == DESCRIPTOR ? "descriptor" : named < MAX_NAMES ? context.site.names[named++] : NULL;
        if (!name || strcmp(name, "-") != 0)
            clauses.items[clauses.count++] = (struct clause){{name, addresses[i], sizes[i], 0}, kind};
    }
    return clauses;
}

static bool copies(const struct clause *clause, enum kind direction) {
    return (clause->kind & ~FORCE) <= TOFROM && clause->kind & direction;
}

static void enter_data(struct context context, const struct clauses *clauses, bool structured) {
    standin_send(ENTER_DATA, context, NULL);
    bool copied = false, fresh = false;
    for (const struct clause *clause = clauses->items; clause < clauses->items + clauses->count; clause++) {
        if (clause->kind == PRESENT)
            standin_require_present(context, clause->variable);
        if (clause->kind != DESCRIPTOR) {
            fresh = !standin_is_present(clause->variable.host, clause->variable.bytes);
            copied |= standin_map(context, clause->variable, copies(clause, TO), structured);
        } else if (fresh) {
            standin_send_pair(UPLOAD, context, &clause->variable);
            copied = true;
        }
    }
    if (copied)
        standin_implicit_wait(context);
    standin_send(ENTER_DATA + 1, context, NULL);
}

static void exit_data(struct context context, const struct clauses *clauses, bool structured) {
    standin_send(EXIT_DATA, context, NULL);
    bool copied = false;
    for (const struct clause *clause = clauses->items; clause < clauses->items + clauses->count; clause++) {
        bool finalize = !structured && (clause->kind == FORCE_DELETE || clause->kind == (FORCE | FROM));
        if (clause->kind != DESCRIPTOR)
            copied |= standin_unmap(at_end_line(context), clause->variable, copies(clause, FROM), structured, finalize);
    }
    if (copied)
        standin_implicit_wait(at_end_line(context));
    standin_send(EXIT_DATA + 1, context, NULL);
}

static void wait_for(struct context context, int count, va_list *queues) {
    long list[MAX_CLAUSES];
    for (int i = 0; i < count; i++)
        list[i] = queue_from_gcc(va_arg(*queues, int));
    if (count == 1 && list[0] == NOVAL)
        standin_wait_all(context);
    else
        standin_wait(context, list, (size_t)count);
}

static void read_tags(struct context *context, va_list *tags) {
    enum { DIMENSIONS = 1, ASYNC = 2, OPERAND_FOLLOWS = 0xffff };
    for (unsigned tag; (tag = va_arg(*tags, unsigned));) {
        int operand = tag & 0xffff;
        if (tag >> 28 == DIMENSIONS)
            for (int i = __builtin_popcount(operand); i; i--)
                (void)va_arg(*tags, int);
        else if (tag >> 28 == ASYNC)
            context->async = queue_from_gcc(operand == OPERAND_FOLLOWS ? va_arg(*tags, int) : operand);
        else
            wait_for(*context, operand, tags);
    }
}

void __wrap_GOACC_parallel_keyed(int flags, void (*kernel)(void *), MAP_PARAMETERS, ...) {
    struct context context = CONTEXT(IN_PARALLEL, SYNC);
    if (!condition_holds(flags)) {
        kernel(addresses);
        return;
    }
    va_list tags;
    va_start(tags, kinds);
    read_tags(&context, &tags);
    va_end(tags);
    struct clauses clauses = clauses_of(context, count, addresses, sizes, kinds);
    struct context implicit = context;
    implicit.implicit = true;
    enter_data(implicit, &clauses, true);
    standin_send(COMPUTE, context, NULL);
    standin_send(LAUNCH, context, NULL);
    kernel(addresses);
    standin_send(LAUNCH + 1, context, NULL);
    standin_implicit_wait(context);
    standin_send(COMPUTE + 1, context, NULL);
    exit_data(implicit, &clauses, true);
}

void __wrap_GOACC_data_start(int flags, MAP_PARAMETERS) {
    struct region *region = malloc(sizeof *region);
    *region = (struct region){CONTEXT(IN_DATA, SYNC), {0}, innermost};
    innermost = region;
    if (condition_holds(flags))
        region->clauses = clauses_of(region->context, count, addresses, sizes, kinds);
    if (region->clauses.count)
        enter_data(region->context, &region->clauses, true);
}

void __wrap_GOACC_data_end(void) {
    struct region *region = innermost;
    innermost = region->outer;
    if (region->clauses.count)
        exit_data(region->context, &region->clauses, true);
    free(region);
}

static void update(struct context context, const struct clauses *clauses) {
    standin_send(UPDATE, context, NULL);
    for (const struct clause *clause = clauses->items; clause < clauses->items + clauses->count; clause++) {
        if (clause->kind & FORCE)
            standin_require_present(context, clause->variable);
        if (clause->kind != DESCRIPTOR)
            standin_copy(copies(clause, TO) ? UPLOAD : DOWNLOAD, context, clause->variable);
    }
    standin_implicit_wait(context);
    standin_send(UPDATE + 1, context, NULL);
}

static void move_data(struct context context, struct clauses clauses, int wait_count, va_list *queues) {
    wait_for(context, wait_count, queues);
    if (context.construct == IN_ENTER)
        enter_data(context, &clauses, false);
    else if (context.construct == IN_EXIT)
        exit_data(context, &clauses, false);
    else
        update(context, &clauses);
}

#define DATA_DIRECTIVE(name, construct) \
    void __wrap_GOACC_##name(int flags, MAP_PARAMETERS, int async, int wait_count, ...) { \
        struct context context = CONTEXT(construct, queue_from_gcc(async)); \
        va_list queues; \
        va_start(queues, wait_count); \
        if (condition_holds(flags)) \
            move_data(context, clauses_of(context, count, addresses, sizes, kinds), wait_count, &queues); \
        va_end(queues); \
    }

DATA_DIRECTIVE(enter_data, IN_ENTER)
DATA_DIRECTIVE(exit_data, IN_EXIT)
DATA_DIRECTIVE(update, IN_UPDATE)

void __wrap_GOACC_wait(int async, int count, ...) {
    struct context context = CONTEXT(IN_WAIT, queue_from_gcc(async));
    va_list queues;
    va_start(queues, count);
    wait_for(context, count, &queues);
    va_end(queues);
    if (!count)
        standin_wait_all(context);
}
