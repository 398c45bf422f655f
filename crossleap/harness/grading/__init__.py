"""Decide whether someone else's answer is right. Any right answer passes."""

from crossleap.harness.grading.grader import Grade, Terms, grade_answer, of_rejection

__all__ = ["Grade", "Terms", "grade_answer", "of_rejection"]
