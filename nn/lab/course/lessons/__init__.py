"""One file a lesson, with its STEPS. settings/lesson_catalog.py has their titles and order."""
