// Directives that run before main and after it.
struct Field {
    double values[8] = {};
    Field() {
#pragma acc enter data copyin(this [0:1])
    }
    ~Field() {
#pragma acc exit data delete (this [0:1])
    }
};

static Field field;

int main() {
#pragma acc wait(1)
}
