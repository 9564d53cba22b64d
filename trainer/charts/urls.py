from django.urls import path

from trainer.charts.views import guide, rules

app_name = "charts"
urlpatterns = [
    path("rules/", rules.change_rules, name="rules"),
    path("guide/", guide.guide, name="guide"),
]
