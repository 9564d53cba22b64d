from django.urls import path

from trainer.counting.views import countdown, course, figures, indices

app_name = "counting"
urlpatterns = [
    path("learn/counting/", course.course, name="course"),
    path("learn/counting/indices/", indices.indices, name="indices"),
    path("learn/counting/figures/", figures.figures, name="figures"),
    path("learn/counting/countdown/", countdown.countdown, name="countdown"),
    path("learn/counting/countdown/replay/", countdown.replay, name="replay"),
    path("learn/counting/countdown/<int:run_id>/", countdown.result, name="result"),
    path("learn/counting/done/<int:drill_id>/", course.done, name="done"),
    path("learn/counting/<slug:name>/", course.lesson, name="lesson"),
    path("learn/counting/<slug:name>/practice/", course.practice, name="practice"),
]
