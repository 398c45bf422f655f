"""What tests an answer, a backend, a program or a function: generators, shrinker and grader."""
