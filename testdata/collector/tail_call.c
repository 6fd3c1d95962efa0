/* At -O2 the directive in finish is a jump, so its return address lies in main. */
__attribute__((noipa)) void finish(int queue) {
#pragma acc wait(queue)
}

int main(void) {
    finish(1);
#pragma acc wait(2)
    return 0;
}
