/* The present table. Device addresses are made up, and no bytes move: kernels work on the host's. */
#include "standin.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

struct mapping {
    struct variable variable;
    int counts[2]; /* dynamic, structured */
    struct mapping *next;
};

static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static struct mapping *mappings;
static uintptr_t next_device_address = 0x7d0000000000;

static struct mapping **find(const char *host, size_t bytes) {
    struct mapping **link = &mappings;
    while (*link && (host < (*link)->variable.host || host + bytes > (*link)->variable.host + (*link)->variable.bytes))
        link = &(*link)->next;
    return link;
}

bool standin_is_present(const void *host, size_t bytes) {
    pthread_mutex_lock(&lock);
    bool present = *find(host, bytes);
    pthread_mutex_unlock(&lock);
    return present;
}

void standin_require_present(struct context context, struct variable variable) {
    if (standin_is_present(variable.host, variable.bytes))
        return;
    fprintf(stderr, "stand-in: %s is not present, at line %d\n", variable.name, context.site.line);
    exit(1);
}

bool standin_copy(int event, struct context context, struct variable variable) {
    pthread_mutex_lock(&lock);
    struct mapping *mapping = *find(variable.host, variable.bytes);
    if (mapping) {
        variable.device = mapping->variable.device + (uintptr_t)(variable.host - mapping->variable.host);
        standin_send_pair(event, context, &variable);
    }
    pthread_mutex_unlock(&lock);
    return mapping;
}

bool standin_map(struct context context, struct variable variable, bool upload, bool structured) {
    pthread_mutex_lock(&lock);
    struct mapping **link = find(variable.host, variable.bytes);
    bool fresh = !*link;
    if (fresh) {
        variable.device = next_device_address;
        next_device_address += standin_rounded(variable.bytes);
        *link = calloc(1, sizeof **link);
        (*link)->variable = variable;
        standin_send(CREATE, context, &variable);
        if (!standin_switch("pool"))
            standin_send(ALLOC, context, &variable);
    }
    (*link)->counts[structured]++;
    bool copied = fresh && upload && standin_copy(UPLOAD, context, variable);
    pthread_mutex_unlock(&lock);
    return copied;
}

bool standin_unmap(struct context context, struct variable variable, bool download, bool structured, bool finalize) {
    pthread_mutex_lock(&lock);
    struct mapping **link = find(variable.host, variable.bytes), *mapping = *link;
    if (mapping && mapping->counts[structured])
        mapping->counts[structured] = finalize ? 0 : mapping->counts[structured] - 1;
    bool last = mapping && !mapping->counts[0] && !mapping->counts[1];
    bool copied = last && download && standin_copy(DOWNLOAD, context, variable);
    if (last) {
        standin_send(DELETE, context, &mapping->variable);
        *link = mapping->next;
        free(mapping);
    }
    pthread_mutex_unlock(&lock);
    return copied;
}
