#include "exact.h"

#include "../core/module.h"

enum { MOST_MODULES = 256, MOST_CONSTANTS = 4 * MOST_MODULES, MOST_DIMENSIONS = 15, DECLARE_LINK_BIT = 63 };

/* The loader runs one constructor or destructor at a time, and slots are never reused, so readers need no lock. */
static struct hooked {
    const struct acct_hooked_module *_Atomic module;
    size_t blind_spot_count;
    struct acct_blind_spot **blind_spots; /* those that do lead out of sight */
    uintptr_t *noted; /* for each declared variable: 0 at first, then its array's address with the low bit set */
} modules[MOST_MODULES];
static atomic_size_t module_count, constant_count;
static struct acct_module_range constants[MOST_CONSTANTS];
static bool incomplete;

static void add_constants(uintptr_t address) {
    struct acct_module module;
    if (!acct_module_find(address, &module))
        return;
    for (size_t i = 0; i < module.segment_count && constant_count < MOST_CONSTANTS; i++) {
        const Elf64_Phdr *segment = &module.segments[i];
        uintptr_t start = module.range.bias + segment->p_vaddr;
        if (segment->p_type == PT_GNU_RELRO || (segment->p_type == PT_LOAD && !(segment->p_flags & PF_W))) {
            constants[constant_count] = (struct acct_module_range){start, start + segment->p_memsz, 0};
            constant_count++;
        }
    }
}

bool acct_constants(size_t index, uintptr_t *start, uintptr_t *end) {
    if (index >= constant_count)
        return false;
    *start = constants[index].start;
    *end = constants[index].end;
    return true;
}

/* Data in a `link` clause is on the device only while a clause maps it. */
static bool is_resident(const struct acct_declared *variable) {
    return !(variable->size >> DECLARE_LINK_BIT);
}

void acct_add_hooked_module(const struct acct_hooked_module *module) {
    size_t spots = (size_t)(module->blind_spots_end - module->blind_spots);
    struct acct_array words = {0};
    if (module_count == MOST_MODULES ||
        !acct_array_reserve(&words, spots + (size_t)(module->declared_end - module->declared) + 1, sizeof(uintptr_t))) {
        incomplete = true;
        return;
    }
    struct hooked *hooked = &modules[module_count];
    hooked->blind_spots = words.items;
    hooked->noted = (uintptr_t *)words.items + spots;
    for (struct acct_blind_spot *spot = module->blind_spots; spot < module->blind_spots_end; spot++)
        if (!spot->callee_has_hooks)
            hooked->blind_spots[hooked->blind_spot_count++] = spot;
    for (const struct acct_declared *variable = module->declared; variable < module->declared_end; variable++)
        if (is_resident(variable))
            acct_watch(variable->address, variable->address + variable->size);
    add_constants((uintptr_t)module);
    hooked->module = module;
    module_count++;
}

void acct_remove_hooked_module(const struct acct_hooked_module *module) {
    for (size_t i = 0; i < module_count; i++)
        if (modules[i].module == module)
            modules[i].module = NULL;
}

const char *acct_blind_spot_passed(bool only_reads, bool forget) {
    const char *name = incomplete && !only_reads ? "a library that could not be followed" : NULL;
    for (struct hooked *hooked = modules; hooked < modules + module_count; hooked++) {
        for (size_t i = 0; hooked->module && i < hooked->blind_spot_count; i++) {
            struct acct_blind_spot *spot = hooked->blind_spots[i];
            if ((spot->taken || spot->always) && spot->only_reads == only_reads) {
                name = spot->name;
                spot->taken &= !forget;
            }
        }
    }
    return name;
}

/* The size of the array, if the variable is the descriptor of an allocated Fortran array; else 0. */
static size_t allocated_size(const struct acct_declared *variable) {
    const struct acct_fortran_array *array = (const void *)variable->address;
    if (variable->size <= sizeof *array || variable->address % _Alignof(struct acct_fortran_array) || !array->base ||
        array->version || array->rank < 1 || array->rank > MOST_DIMENSIONS ||
        variable->size != sizeof *array + (size_t)array->rank * sizeof *array->dimensions)
        return 0;
    size_t size = array->element_size;
    for (int i = 0; i < array->rank; i++) {
        ptrdiff_t lower = array->dimensions[i].lower, upper = array->dimensions[i].upper;
        size *= upper < lower ? 0 : (size_t)upper - (size_t)lower + 1;
    }
    return size;
}

static void note_variable(const struct acct_declared *variable, uintptr_t *noted) {
    if (!*noted)
        ACCT_ACCESS_NOTE(ACCT_NOTE_DECLARED, 0, variable->symbol, variable->address, variable->size, 0, 0);
    size_t size = allocated_size(variable);
    uintptr_t array = size ? *(const uintptr_t *)variable->address : 0;
    uintptr_t state = size ? (array ^ size << 20) | 1 : 1;
    if (size && *noted != state) {
        ACCT_ACCESS_NOTE(ACCT_NOTE_DECLARED, 0, variable->symbol, variable->address, variable->size, array, size);
        acct_unwatch(variable->address, variable->address + variable->size);
        acct_watch(array, array + size);
    }
    *noted = state;
}

void acct_note_declared(void) {
    for (struct hooked *hooked = modules; hooked < modules + module_count; hooked++) {
        const struct acct_hooked_module *module = hooked->module;
        for (size_t i = 0; module && module->declared + i < module->declared_end; i++)
            if (is_resident(&module->declared[i]))
                note_variable(&module->declared[i], &hooked->noted[i]);
    }
}
