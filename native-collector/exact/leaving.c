/* instrument.awk calls acct_hook_leaving between the loading of a call's arguments and the call itself. */
#include "hooks.h"

__attribute__((used)) static void tell_collector(void) {
    if (acct_collector)
        acct_collector->leaving();
}

#ifdef __x86_64__
#include <cpuid.h>

/* The collector's calls of libc may clear the upper halves of vector registers. Without XSAVE there are none. */
__attribute__((used)) static bool has_xsave;

__attribute__((constructor(101))) static void detect(void) {
    unsigned a, b, c, d;
    has_xsave = __get_cpuid(1, &a, &b, &c, &d) && (c & bit_OSXSAVE);
}

/* Mask 0x47 is x87, SSE, AVX and the upper halves of zmm0 to zmm15, which end within 3 KiB. */
__asm__(".text\n"
        ".globl acct_hook_leaving\n"
        ".hidden acct_hook_leaving\n"
        ".type acct_hook_leaving, @function\n"
        "acct_hook_leaving:\n"
        "    push %rbp; mov %rsp, %rbp\n"
        "    push %rax; push %rcx; push %rdx; push %rsi; push %rdi; push %r8; push %r9; push %r10; push %r11\n"
        "    cmpb $0, has_xsave(%rip); je 1f\n"
        "    sub $3072, %rsp; and $-64, %rsp\n"
        "    lea 512(%rsp), %rdi; xor %eax, %eax; mov $8, %ecx; rep stosq\n"
        "    mov $0x47, %eax; xor %edx, %edx; xsave (%rsp)\n"
        "    call tell_collector\n"
        "    mov $0x47, %eax; xor %edx, %edx; xrstor (%rsp)\n"
        "1:  lea -72(%rbp), %rsp\n"
        "    pop %r11; pop %r10; pop %r9; pop %r8; pop %rdi; pop %rsi; pop %rdx; pop %rcx; pop %rax\n"
        "    pop %rbp; ret\n");
#endif
