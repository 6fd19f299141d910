/* A solver for --protocol plain. It plays the lowest code that fits every answer so far.
 *   cc -O2 -o plain examples/plain.c && marbles-noel bench --protocol plain --solvers ./plain,best */
#include <stdio.h>
#include <stdlib.h>

int length, base, turns, guess[100], small[100], large[100];

/* Whether the code, were it the secret, would have given every answer that came. */
int fits(int code) {
  for (int turn = 0; turn < turns; turn++) {
    int below = 0, above = 0;
    for (int g = guess[turn], c = code, place = 0; place < length; place++, g /= base, c /= base) {
      below += g % base < c % base;
      above += g % base > c % base;
    }
    if (below != small[turn] || above != large[turn]) return 0;
  }
  return 1;
}

void print_digits(int code, int digits) {
  if (digits > 1) print_digits(code / base, digits - 1);
  printf("%d", code % base);
}

int main(void) {
  length = atoi(getenv("NOEL_LENGTH"));
  base = atoi(getenv("NOEL_BASE"));
  for (int code = 0; turns < 100; turns++) {
    while (!fits(code)) code++;
    guess[turns] = code;
    print_digits(code, length);
    printf("\n");
    fflush(stdout); /* Without this, the guess waits in a buffer and nobody sees it. */
    if (scanf("%d %d", &small[turns], &large[turns]) != 2 || small[turns] + large[turns] == 0) break;
  }
  return 0;
}
