from django.urls import path
from django.views.generic import TemplateView

from trainer.offline import views

app_name = "offline"
urlpatterns = [
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("worker.js", views.worker, name="worker"),
    path("offline/", TemplateView.as_view(template_name="offline/needed.html"), name="needed"),
    path("offline/drill/", TemplateView.as_view(template_name="offline/drill.html"), name="drill"),
    path("offline/pack/", views.pack, name="pack"),
    path("offline/answers/", views.answers, name="answers"),
]
