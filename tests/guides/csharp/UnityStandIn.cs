// The little of Unity's interface that the client and its manual use, so that they compile.

namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z)
        {
            this.x = x;
            this.y = y;
            this.z = z;
        }
    }

    public struct Quaternion
    {
        public float x, y, z, w;

        public Quaternion(float x, float y, float z, float w)
        {
            this.x = x;
            this.y = y;
            this.z = z;
            this.w = w;
        }
    }

    public class Transform
    {
        public Vector3 position;
        public Quaternion rotation;
    }

    public class MonoBehaviour
    {
        public Transform transform;
    }

    public static class Debug
    {
        public static void Log(object message) => System.Console.WriteLine(message);
    }
}
