from django.urls import path

from trainer.lessons.views import course, fill, practice

app_name = "lessons"
urlpatterns = [
    path("learn/", course.course, name="course"),
    path("learn/bet/", course.set_bet, name="bet"),
    path("learn/first-hands/", course.first_hands, name="first_hands"),
    path("learn/casino/", course.casino, name="casino"),
    path("learn/fill/", fill.fill, name="fill"),
    path("learn/test/", practice.start_test, name="start_test"),
    path("learn/test/<int:drill_id>/", practice.test, name="test"),
    path("learn/done/<int:drill_id>/", practice.done, name="done"),
    path("learn/<slug:topic>/", course.lesson, name="lesson"),
    path("learn/<slug:topic>/practice/", practice.practice, name="practice"),
]
