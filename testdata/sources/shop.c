/* The source that shop.out describes. */
int main(void) {
	parse();
	log();
}

void parse(void) {
	term(); log();
}



void term(void) { parse(); term(); }
