from django.urls import path

from trainer.hosting.health import health

app_name = "hosting"
urlpatterns = [path("health/", health, name="health")]
