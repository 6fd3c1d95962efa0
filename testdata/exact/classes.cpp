// Containers, members and exceptions.
#include <cmath>
#include <iostream>
#include <stdexcept>
#include <vector>

struct Field {
    int size;
    double *cells;

    explicit Field(int count) : size(count), cells(new double[count]()) {
#pragma acc enter data copyin(this[0 : 1])
#pragma acc enter data copyin(cells[0 : size])
    }

    ~Field() {
#pragma acc exit data delete (cells[0 : size])
#pragma acc exit data delete (this[0 : 1])
        delete[] cells;
    }

    void add(double value) {
#pragma acc parallel loop present(this[0 : 1]) // [A]
        for (int i = 0; i < size; i++)
            cells[i] += value; // [B]
    }

    void fetch() {
#pragma acc update self(cells[0 : size])
    }
};

int main() {
    for (int round = 0; round < 2; round++) {
        Field field(100);
        std::cout << field.cells[0] << std::endl;
        field.add(1);
        field.fetch();
        std::cout << field.cells[1] << std::endl;
        field.add(1);
        std::cout << field.cells[1] << std::endl; // expect: error stale-read A B
    }
    try {
        std::vector<double> values(100, 1);
        double *v = values.data();
#pragma acc parallel loop copy(v[0 : 100]) async(1) // [C]
        for (int i = 0; i < 100; i++)
            v[i] *= std::sin(i) + std::cos(i);
        std::cout << values[7] << std::endl; // expect: error queue-race C
#pragma acc wait
        throw std::runtime_error("unwinds through the hooks");
    } catch (const std::runtime_error &) {
        return 0;
    }
}
