#include "callee.h"

#include "../core/module.h"
#include <string.h>

/* Copies from the module only what is mapped and readable. */
static bool peek(const struct acct_module *module, uintptr_t address, void *bytes, size_t size) {
    if (!acct_module_holds(module, address, size, PF_R))
        return false;
    memcpy(bytes, (const void *)address, size);
    return true;
}

/* Where a slot of the global offset table leads, if to another module of the program. */
static uintptr_t through_slot(const struct acct_module *module, uintptr_t slot) {
    uintptr_t target;
    if (!peek(module, slot, &target, sizeof target))
        return 0;
    return acct_in_collector(target) ? 0 : target;
}

#if defined(__x86_64__)

/* The target of the instruction at an address, if it is the opcode followed by a 32-bit displacement; else 0. */
static uintptr_t match(const struct acct_module *module, uintptr_t address, const char *opcode) {
    uint8_t code[12];
    int32_t displacement;
    size_t length = strlen(opcode);
    if (!peek(module, address, code, length + 4) || memcmp(code, opcode, length) != 0)
        return 0;
    memcpy(&displacement, code + length, 4);
    return address + length + 4 + (uintptr_t)(intptr_t)displacement;
}

static uintptr_t decode(const struct acct_module *module, uintptr_t return_address) {
    /* jmp *slot, with or without endbr64 and bnd; mold's stubs load an index first. */
    static const char *const stubs[] = {"\xff\x25", "\xf2\xff\x25", "\xf3\x0f\x1e\xfa\xff\x25",
                                        "\xf3\x0f\x1e\xfa\xf2\xff\x25"};
    uintptr_t slot = match(module, return_address - 6, "\xff\x15");
    uintptr_t target = slot ? 0 : match(module, return_address - 5, "\xe8");
    for (size_t i = 0; !slot && i < ACCT_COUNT(stubs); i++)
        slot = match(module, target, stubs[i]);
    if (!slot && match(module, target, "\xf3\x0f\x1e\xfa\x41\xbb"))
        slot = match(module, target + 10, "\xff\x25");
    if (slot)
        return through_slot(module, slot);
    return acct_module_holds(module, target, 1, PF_X) ? target : 0;
}

#elif defined(__aarch64__)

static intptr_t sign_extend(uint32_t value, int bits) {
    return (int32_t)(value << (32 - bits)) >> (32 - bits);
}

static uintptr_t decode(const struct acct_module *module, uintptr_t return_address) {
    const uint32_t bl = 0x25, bti_c = 0xd503245f, adrp_x16 = 0x90000010, ldr_x17_x16 = 0xf9400211;
    uint32_t call, code[3];
    if (!peek(module, return_address - 4, &call, sizeof call) || call >> 26 != bl)
        return 0;
    uintptr_t target = return_address - 4 + (uintptr_t)(sign_extend(call, 26) * 4);
    if (!peek(module, target, code, sizeof code))
        return 0;
    size_t first = code[0] == bti_c;
    uint32_t adrp = code[first], load = code[first + 1];
    if ((adrp & 0x9f00001f) != adrp_x16 || (load & 0xffc003ff) != ldr_x17_x16)
        return target;
    intptr_t pages = sign_extend((adrp >> 5 & 0x7ffff) << 2 | (adrp >> 29 & 3), 21);
    return through_slot(module, ((target + 4 * first) / 4096 + (uintptr_t)pages) * 4096 + (load >> 10 & 0xfff) * 8);
}

#else
#error "acct records on x86-64 and AArch64"
#endif

uintptr_t acct_callee(uintptr_t return_address) {
    struct acct_module module;
    return acct_module_find(return_address, &module) ? decode(&module, return_address) : 0;
}
