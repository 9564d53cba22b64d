from django.urls import path

from trainer.progress.views import progress, review

app_name = "progress"
urlpatterns = [
    path("progress/", progress.progress, name="progress"),
    path("progress/cell/<str:key>/", progress.cell, name="cell"),
    path("progress/decisions.csv", progress.download, name="download"),
    path("mistakes/", review.mistakes, name="mistakes"),
    path("mistakes/<str:key>/", review.situation, name="situation"),
]
