/* Passes for a Ruby of version MAJOR.MINOR, but has none of its functions other than ruby_init. */
#include <stdio.h>

#define SPELT(word) #word
#define DOTTED(major, minor) SPELT(major) "." SPELT(minor) ".9"

const char ruby_engine[] = "ruby";
const char ruby_version[] = DOTTED(MAJOR, MINOR);
const int ruby_api_version[] = {MAJOR, MINOR, 0};

void ruby_init(void);
void ruby_init(void) {
    puts("started");
}

int main(void) {
    ruby_init();
    return 0;
}
