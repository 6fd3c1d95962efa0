/* What the "compiler" claims of each directive, from the file that STANDIN_SITES names. */
#include "standin.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SITES = 4096 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static const void *addresses[MAX_SITES];
static struct site sites[MAX_SITES];
static size_t seen;

static struct site parse(char *line) {
    const char *const blanks = " \t\r\n";
    struct site site = {0};
    char *rest, *place = strtok_r(line, blanks, &rest), *colon = strchr(place, ':');
    if (colon) {
        *colon = '\0';
        site.file = place;
        if (sscanf(colon + 1, "%d:%d", &site.line, &site.end_line) < 2)
            site.end_line = site.line;
    }
    site.function = strtok_r(NULL, blanks, &rest);
    for (size_t i = 0; i < MAX_NAMES; i++)
        site.names[i] = strtok_r(NULL, blanks, &rest);
    return site;
}

static void load(void) {
    const char *path = getenv("STANDIN_SITES");
    if (!path)
        return;
    FILE *file = fopen(path, "r");
    if (!file) {
        perror(path);
        exit(2);
    }
    char line[1024];
    for (size_t count = 0; count < MAX_SITES && fgets(line, sizeof line, file);)
        if (line[0] != '#' && line[strspn(line, " \t\r\n")])
            sites[count++] = parse(strdup(line));
    fclose(file);
}

struct site standin_site(const void *return_address) {
    pthread_mutex_lock(&lock);
    if (!seen)
        load();
    size_t index = 0;
    while (index < seen && addresses[index] != return_address)
        index++;
    if (index == seen && seen < MAX_SITES)
        addresses[seen++] = return_address;
    pthread_mutex_unlock(&lock);
    return index < MAX_SITES ? sites[index] : (struct site){0};
}
