from django.urls import path

from trainer.practice.views import adopt, drill, exam, runs

app_name = "practice"
urlpatterns = [
    path("", drill.drill, name="home"),
    path("drill/", drill.drill, name="drill"),
    path("drill/<int:drill_id>/", drill.summary, name="summary"),
    path("drill/totals/", drill.totals, name="totals"),
    path("practice/", runs.index, name="index"),
    path("practice/sprint/", runs.sprint, name="sprint"),
    path("practice/once/", runs.once, name="once"),
    path("practice/slow/", runs.slow, name="slow"),
    path("exam/", exam.setup, name="exam_setup"),
    path("exam/<int:drill_id>/", exam.exam, name="exam"),
    path("exam/<int:drill_id>/end/", exam.end, name="exam_end"),
    path("account/guest-answers/", adopt.adopt, name="adopt"),
]
