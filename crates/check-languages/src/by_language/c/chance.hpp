// Has a C++ program's uniform_int_distribution draw from chance.c.
#include <algorithm>
#include <random>

extern "C" long pencil_check_draw(long outcomes);

namespace std {
template <class Whole = int> struct pencil_check_distribution : uniform_int_distribution<Whole> {
    pencil_check_distribution(Whole least, Whole most) : uniform_int_distribution<Whole>(least, most) {}

    template <class Engine> Whole operator()(Engine &engine) {
        long drawn = pencil_check_draw(1L + this->b() - this->a());
        return drawn < 0 ? uniform_int_distribution<Whole>::operator()(engine) : this->a() + drawn;
    }
};
}

#define uniform_int_distribution pencil_check_distribution
