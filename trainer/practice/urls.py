from django.urls import path

from trainer.practice.views import adopt, drill, exam

app_name = "practice"
urlpatterns = [
    path("", drill.drill, name="home"),
    path("drill/", drill.drill, name="drill"),
    path("drill/<int:drill_id>/", drill.summary, name="summary"),
    path("drill/totals/", drill.totals, name="totals"),
    path("exam/", exam.setup, name="exam_setup"),
    path("exam/<int:drill_id>/", exam.exam, name="exam"),
    path("exam/<int:drill_id>/end/", exam.end, name="exam_end"),
    path("account/guest-answers/", adopt.adopt, name="adopt"),
]
